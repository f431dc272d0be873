import { addressOf, readAddress } from './address.js';
import { bindControls, drawControls } from './controls.js';
import { keepingFocus } from './dom.js';
import { drawEffects } from './effects.js';
import { drawHeader } from './header.js';
import { drawLoop } from './loop.js';
import { drawOutput } from './output.js';
import { Player } from './player.js';
import { drawQueues } from './queues.js';
import { Run } from './run.js';
import { drawSource } from './source.js';
import { drawStack } from './stack.js';
import { drawStory } from './story.js';
import { drawTimeline } from './timeline.js';

// Those that scroll come last, when the others have taken their room.
const panels = [
  drawControls,
  drawStory,
  drawLoop,
  drawTimeline,
  drawStack,
  drawEffects,
  drawQueues,
  drawSource,
  drawOutput,
];

/** The panels of a document, which show one page of runs at a time. */
export class Viewer {
  page;
  runs = [];
  #onDraw;
  #player = new Player(() => this.redraw());

  /** After each drawing, onDraw gets what the panels got. That has no stop if the host does not start the snippet. */
  constructor(onDraw) {
    this.#onDraw = onDraw;
    bindControls(this.#player);
    addEventListener('resize', () => this.redraw());
  }

  /** Takes the data of a page, and a place in it as a URL's fragment. */
  show(page, fragment) {
    this.page = page;
    this.runs = page.runs.map((data) => new Run(data, page.listings));
    this.#player.load(this.runs);
    this.goTo(fragment);
  }

  /** Stops playing, and leaves the keys alone until the next page. */
  close() {
    this.runs = [];
    this.#player.load(this.runs);
  }

  goTo(fragment) {
    const { index, ...place } = readAddress(this.page, this.runs, fragment);
    this.#player.goTo(index, place);
  }

  get fragment() {
    return addressOf(this.page, this.runs, this.#player.state);
  }

  redraw() {
    if (this.runs.length > 0) keepingFocus(() => this.#onDraw(this.#draw(this.#player.state)));
  }

  #draw(state) {
    const run = this.runs[state.runIndex];
    drawHeader(this.page, this.runs, state);
    if (run.rejection) return { ...state, run };
    const stop = run.stops[state.index];
    const view = { ...state, run, stop, step: run.step(stop.step), chain: new Set(run.chain(state.chainEnd)) };
    for (const drawPanel of panels) drawPanel(view);
    return view;
  }
}
