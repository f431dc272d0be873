import { millis } from './words.js';

/** A recorded run, and what holds at each of its stops. */
export class Run {
  #everyStep;
  #inOwnTerms;

  constructor(data, listings) {
    Object.assign(this, { agents: [], steps: [], stops: [], items: [], lines: [], files: [], diagnoses: [] }, data);
    this.listings = listings;
    this.last = this.stops.length - 1;
    this.effects = this.stops.flatMap(({ kind }, index) => (kind === 'change' || kind === 'paint' ? [index] : []));
    this.usedQueues = [...new Set(this.items.filter((item) => item.from !== item.until).map((item) => item.queue))];
    this.#everyStep = this.steps;
    this.#inOwnTerms = this.steps.map((step) => ({ ...step, ...step.own }));
    this.foldedCount = this.steps.filter((step) => step.folded).length;
    if (this.ending) this.ending.text = this.ending.lead + millis(this.ending.time) + this.ending.rest;
  }

  showInternals(areShown) {
    this.steps = areShown ? this.#everyStep : this.#inOwnTerms;
  }

  /** A folded step keeps its number, and is still shown to a reader whom a link takes there. */
  isFolded(id) {
    return this.steps === this.#inOwnTerms && Boolean(this.step(id)?.folded);
  }

  /** A stop is passed over if it begins a folded step, or only queues such steps. */
  #isPassedOver(index) {
    const { kind, step, items } = this.stops[index] ?? {};
    if (kind === 'queue' || kind === 'arrive') {
      if (items.every((item) => this.isFolded(this.items[item].step))) return true;
    }
    return ['begin', 'queue', 'cancel'].includes(kind) && this.isFolded(step);
  }

  nextStop(index) {
    let next = index + 1;
    while (this.#isPassedOver(next)) next++;
    return next;
  }

  previousStop(index) {
    let previous = index - 1;
    while (this.#isPassedOver(previous)) previous--;
    return previous;
  }

  /** Steps count from 1. A run that was refused at once has none. */
  step(id) {
    return this.steps[id - 1];
  }

  agentOf(step) {
    return step?.agent ?? 0;
  }

  stackAt(index) {
    return this.stacks[this.stops[index].stack ?? 0];
  }

  /** The index of a place's file among the listings, or -1. */
  fileOf(place) {
    return this.files[place.file] ?? -1;
  }

  /** Names a place, with its file unless that is the entry. */
  describe(place) {
    if (!place.line) return '';
    const file = this.fileOf(place);
    return file > 0 ? `${this.listings[file].name}:${place.line}` : `line ${place.line}`;
  }

  waitingAt(index) {
    return this.items.filter(({ from, until }) => from <= index && (until < 0 || index < until));
  }

  /** The steps that led to one, oldest first, and then that one. */
  chain(id) {
    const ids = [];
    for (let at = id; this.step(at); at = this.step(at).by < at ? this.step(at).by : 0) ids.push(at);
    return ids.reverse();
  }

  /** The stops of a step, between which other threads' may lie. */
  stopsOf(id) {
    const found = [];
    for (let index = this.step(id)?.stop ?? this.last; index < this.last; index++) {
      if (this.stops[index].step === id) found.push(index);
    }
    return found;
  }

  nextStep(index) {
    return this.steps.find((step, i) => step.stop > index && !this.isFolded(i + 1))?.stop ?? this.last;
  }

  previousStep(index) {
    return this.steps.findLast((step, i) => step.stop < index && !this.isFolded(i + 1))?.stop ?? 0;
  }
}

export const isBetweenSteps = ({ kind }) => kind === 'paint' || kind === 'arrive' || kind === 'end';
