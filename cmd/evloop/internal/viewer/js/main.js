import { addressOf, readAddress } from './address.js';
import { bindControls, drawControls } from './controls.js';
import { byId, keepingFocus } from './dom.js';
import { drawEffects } from './effects.js';
import { bindTheme, drawHeader } from './header.js';
import { drawLoop } from './loop.js';
import { drawOutput } from './output.js';
import { Player } from './player.js';
import { drawQueues } from './queues.js';
import { Run } from './run.js';
import { drawSource } from './source.js';
import { drawStack } from './stack.js';
import { drawStory } from './story.js';
import { drawTimeline } from './timeline.js';

const page = JSON.parse(byId('data').textContent);
const runs = page.runs.map((data) => new Run(data, page.listings));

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

function draw(state) {
  const run = runs[state.runIndex];
  drawHeader(page, runs, state);
  if (run.rejection) return;
  const stop = run.stops[state.index];
  const view = { ...state, run, stop, step: run.step(stop.step), chain: new Set(run.chain(state.chainEnd)) };
  for (const drawPanel of panels) drawPanel(view);
}

// Browsers ration changes of the address, so it follows once the reader rests.
const addressDelay = 120;
let addressTimer;

const player = new Player(runs, (state) => {
  keepingFocus(() => draw(state));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, '', location.href.split('#')[0] + addressOf(page, runs, state)),
    addressDelay,
  );
});

function followAddress() {
  const { index, ...place } = readAddress(page, runs, location.hash);
  player.goTo(index, place);
}

bindTheme();
bindControls(player);
addEventListener('hashchange', followAddress);
addEventListener('resize', () => keepingFocus(() => draw(player.state)));
followAddress();
