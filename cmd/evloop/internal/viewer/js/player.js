import { byId } from './dom.js';

/** What lasts only until the reader moves on. */
const passing = { browsing: undefined, outputAround: undefined, from: undefined };

/** The reader's place, and the ways of changing it. */
export class Player {
  state = { runIndex: 0, index: 0, chainEnd: 0, ahead: false, internals: false, playing: false, ...passing };
  #runs = [];
  #onChange;
  #timer;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** A place must follow, unless there are no runs. */
  load(runs) {
    clearTimeout(this.#timer);
    this.#runs = runs;
  }

  get run() {
    return this.#runs[this.state.runIndex];
  }

  update(changes) {
    Object.assign(this.state, changes);
    this.run.showInternals(this.state.internals);
    this.#onChange();
  }

  /** Pauses, unless the changes say otherwise. */
  goTo(index, changes = {}) {
    const run = this.#runs[changes.runIndex ?? this.state.runIndex];
    const within = Math.max(Math.min(index, run.last), 0);
    const playing = Boolean(changes.playing) && within < run.last;
    clearTimeout(this.#timer);
    if (playing)
      this.#timer = setTimeout(() => this.goTo(run.nextStop(within), { playing }), Number(byId('speed').value));
    this.update({ ...passing, ...changes, index: within, playing });
  }

  move(destination) {
    this.goTo(destination(this.run, this.state.index));
  }

  togglePlay() {
    const { index, playing } = this.state;
    if (playing) this.goTo(index);
    else this.goTo(index === this.run.last ? 0 : this.run.nextStop(index), { playing: true });
  }

  /** Lands on the step that decides between the two runs. If they agree, it keeps the step's number. */
  switchTo(runIndex) {
    const run = this.#runs[runIndex];
    if (!run || run === this.run) return;
    const fork = run.forks[this.state.runIndex];
    const id = fork.step || (this.run.stops[this.state.index]?.step ?? 1);
    this.goTo(run.step(id)?.stop ?? run.last, { runIndex, chainEnd: 0, from: this.state.runIndex });
  }
}
