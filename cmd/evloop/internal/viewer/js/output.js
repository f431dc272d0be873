import { byId, classes, fill, html, reveal } from './dom.js';
import { plural } from './words.js';

/** How many lines on either side of the newest are drawn. */
const reach = 100;

const streamNames = { stderr: 'stderr', report: 'runtime' };

/** A line of console.table's, whose columns would be lost if it were wrapped. */
const tableRow = /^\s*[┌├│└].*[┐┤│┘…]$/;

function rowOf({ run, index, ahead, chain }, { stream, parts }) {
  const shown = ahead ? parts : parts.filter(({ stop }) => stop <= index);
  const { stop } = shown.at(-1);
  const { step } = run.stops[stop];
  const isNew = parts.some((part) => part.stop === index);
  const text = shown.map((part) => part.text).join('');
  const state = {
    printed: true,
    table: tableRow.test(text),
    new: isNew,
    future: parts[0].stop > index,
    chained: chain.has(step),
    [stream]: true,
  };
  return html(
    'button',
    { class: classes(state), 'data-stop': stop, 'data-chain': step, title: 'Go to this line, and mark what led to it' },
    html('code', {}, text),
    streamNames[stream] && html('span', { class: 'stream' }, streamNames[stream]),
    html('span', { class: 'by' }, `#${step}`),
  );
}

export function drawOutput(view) {
  const { run, index, ahead } = view;
  const { lines } = run;
  const written = lines.findLastIndex(({ parts }) => parts[0].stop <= index) + 1;
  const end = ahead ? lines.length : written;
  const middle = view.outputAround ?? written;
  const [from, to] = [Math.max(middle - reach, 0), Math.min(middle + reach, end)];
  const more = (count, noun, around) =>
    count > 0 && html('button', { class: 'more', 'data-output': around }, plural(count, noun));
  const rows = lines.slice(from, to).map((line) => rowOf(view, line));
  const panel = fill(
    byId('output'),
    more(from, 'earlier line', from),
    rows,
    more(end - to, 'later line', to),
    end === 0 && html('p', { class: 'empty' }, index === run.last ? 'Nothing was printed.' : 'Nothing yet.'),
  );
  reveal(panel, rows[Math.max(middle - 1 - from, 0)]);
}
