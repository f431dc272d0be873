// What the user of a page sees, and the changes that wait for the next paint.
import { byId, classes, fill, html, reveal } from './dom.js';
import { millis, plural } from './words.js';

const mostRows = 30;

export function drawEffects({ run, index }) {
  byId('page-panel').hidden = run.effects.length === 0;
  const past = run.effects.filter((effect) => effect <= index);
  const lastPaint = past.findLast((effect) => run.stops[effect].kind === 'paint') ?? -1;
  const rowOf = (effect) => {
    const { kind, time, text } = run.stops[effect];
    const state = kind === 'paint' ? `painted at ${millis(time)}` : effect > lastPaint ? 'not yet painted' : 'changed';
    return html(
      'button',
      {
        class: classes({ effect: true, [kind]: true, unseen: effect > lastPaint, new: effect === index }),
        'data-stop': effect,
      },
      html('span', { class: 'state' }, state),
      html('code', {}, text),
    );
  };
  const panel = fill(
    byId('page'),
    past.length === 0 && html('p', { class: 'empty' }, 'No change or paint yet.'),
    past.length > mostRows &&
      html(
        'button',
        { class: 'more', 'data-stop': past.at(-mostRows - 1) },
        plural(past.length - mostRows, 'earlier event'),
      ),
    past.slice(-mostRows).map(rowOf),
  );
  reveal(panel, panel.lastChild);
}
