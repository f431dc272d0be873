// The buttons, the slider and the keys.
import { byId, fill } from './dom.js';
import { grouped } from './words.js';

/** Where each button leads. */
const moves = {
  first: () => 0,
  'previous-step': (run, index) => run.previousStep(index),
  back: (run, index) => run.previousStop(index),
  forward: (run, index) => run.nextStop(index),
  'next-step': (run, index) => run.nextStep(index),
  last: (run) => run.last,
};
const keys = {
  Home: 'first',
  ArrowLeft: 'back',
  PageUp: 'back',
  ArrowRight: 'forward',
  PageDown: 'forward',
  End: 'last',
};
const shiftedKeys = { ArrowLeft: 'previous-step', ArrowRight: 'next-step' };

export function drawControls({ run, index, stop, playing }) {
  const position = stop.kind === 'end' ? 'End' : `Step ${grouped(stop.step)} of ${grouped(run.steps.length)}`;
  fill(byId('position'), position);
  Object.assign(byId('slider'), { max: run.last, value: index }).setAttribute('aria-valuetext', position);
  // A button that is really disabled would lose the focus.
  for (const [id, move] of Object.entries(moves)) {
    const target = move(run, index);
    byId(id).setAttribute('aria-disabled', target === index || target < 0 || target > run.last);
  }
  fill(byId('play'), playing ? 'Pause' : 'Play');
  byId('told').setAttribute('aria-live', playing ? 'off' : 'polite');
}

function onClick(player, { target }) {
  if (!player.run) return;
  const data = target.closest('button, [role=button]')?.dataset ?? {};
  if (data.run) player.switchTo(Number(data.run));
  else if (data.chain) player.goTo(Number(data.stop), { chainEnd: Number(data.chain) });
  else if (data.stop) player.goTo(Number(data.stop));
  else if (data.file) player.update({ browsing: { file: Number(data.file), line: Number(data.around ?? 0) } });
  else if (data.output) player.update({ outputAround: Number(data.output) });
  else if ('clear' in data) player.update({ chainEnd: 0 });
}

/** A control keeps its own keys only for a reader who has come to it by Tab. */
let isFocusFromPointer = false;

function onKey(player, event) {
  const { key, target } = event;
  if (key === 'Tab') isFocusFromPointer = false;
  if (!player.run || target.closest('[data-own-keys]')) return;
  const isOn = (controls) => !isFocusFromPointer && target.matches(controls);
  if (event.altKey || event.ctrlKey || event.metaKey || isOn('select')) return;
  const move = (event.shiftKey && shiftedKeys[key]) || keys[key];
  if (key === 'Escape') return player.update({ chainEnd: 0 });
  if (move) player.move(moves[move]);
  else if (/^[1-9]$/.test(key)) player.switchTo(key - 1);
  else if (key === ' ' && !isOn('button, [type=checkbox]')) player.togglePlay();
  else return;
  event.preventDefault();
  // Some browsers let a control act on a key even so.
  if (isFocusFromPointer) document.activeElement.blur();
}

export function bindControls(player) {
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener('click', () => player.move(move));
  byId('play').addEventListener('click', () => player.togglePlay());
  byId('slider').addEventListener('input', ({ target }) =>
    player.move((run) => run.nextStop(target.valueAsNumber - 1)),
  );
  byId('internals').addEventListener('change', ({ target }) => player.update({ internals: target.checked }));
  byId('ahead').addEventListener('change', ({ target }) => player.update({ ahead: target.checked }));
  document.addEventListener('click', (event) => onClick(player, event));
  document.addEventListener('pointerdown', () => (isFocusFromPointer = true));
  document.addEventListener('keydown', (event) => onKey(player, event));
}
