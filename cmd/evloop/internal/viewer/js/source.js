import { byId, fill, html, reveal } from './dom.js';
import { highlight } from './highlight.js';
import { plural, shortened } from './words.js';

/** How many lines on either side of the marked one are drawn, and how much of each. */
const reach = 400;
const mostPieces = 500;
const longestPiece = 5000;

const coloured = new WeakMap();
let drawn = { file: -1, lines: undefined, from: 0, to: 0, rows: [] };
let markedRows = [];

/** The lines to mark, the most important last. */
export function marksOf({ run, index, stop, step, chain }) {
  const marks = [...chain].slice(-reach).map((id) => ({ at: run.step(id).at, kind: 'chained', note: `#${id}` }));
  const [innermost, ...callers] = run.stackAt(index).frames;
  marks.push(...callers.map(({ at }) => ({ at, kind: 'caller', note: 'on the stack' })));
  const thrown = stop.kind === 'end' ? run.ending.thrown : stop.at;
  if (thrown) {
    marks.push({ at: thrown, kind: 'thrown', note: 'uncaught error' });
  } else if (innermost) {
    marks.push({ at: innermost.at, kind: 'current', note: '' });
  } else if (stop.kind === 'begin') {
    const resumes = step.label.endsWith('resumes after await');
    marks.push({
      at: step.at,
      kind: 'origin',
      note: resumes ? 'resumes' : step.queue === 'script' ? '' : 'set up here',
    });
  } else if (stop.kind === 'queue') {
    marks.push({ at: run.items[stop.items[0]].at, kind: 'related', note: 'now queued' });
  }
  return marks.filter(({ at }) => at.line && run.fileOf(at) >= 0);
}

function rowOf(pieces, number) {
  const shown = pieces.slice(0, mostPieces).map(([kind, text]) => [kind, shortened(text, longestPiece)]);
  return html(
    'div',
    { class: 'line', 'data-line': number },
    html('span', { class: 'number' }, String(number)),
    html(
      'code',
      {},
      shown.map(([kind, text]) => (kind ? html('span', { class: `is-${kind}` }, text) : text)),
      pieces.length > mostPieces && '…',
      html('span', { class: 'note' }),
    ),
  );
}

function drawLines(listings, file, around) {
  const listing = listings[file];
  if (!coloured.has(listing)) coloured.set(listing, highlight(listing));
  const lines = coloured.get(listing);
  const line = Math.min(around, lines.length);
  if (lines === drawn.lines && line > drawn.from && line <= drawn.to) return;
  const [from, to] = [Math.max(line - reach, 0), Math.min(line + reach, lines.length)];
  drawn = { file, lines, from, to, rows: lines.slice(from, to).map((pieces, i) => rowOf(pieces, from + i + 1)) };
  const more = (count, noun, target) =>
    count > 0 && html('button', { class: 'more', 'data-file': file, 'data-around': target }, plural(count, noun));
  fill(byId('source'), more(from, 'earlier line', from), drawn.rows, more(lines.length - to, 'more line', to + 1));
}

function drawTabs(run, shown) {
  const files = [...new Set([0, ...run.files])].filter((file) => file >= 0);
  const tab = (file) =>
    html('button', { 'data-file': file, 'aria-pressed': `${file === shown}` }, run.listings[file].name);
  fill(byId('files'), files.length > 1 && files.map(tab));
}

export function drawSource(view) {
  const { run, browsing } = view;
  const marks = marksOf(view);
  const chief = marks.at(-1)?.at;
  const resting = run.files.includes(drawn.file) ? Math.max(drawn.file, 0) : 0;
  const file = browsing?.file ?? (chief ? run.fileOf(chief) : resting);
  const line = browsing?.line || (chief && run.fileOf(chief) === file ? chief.line : 0);
  drawTabs(run, file);
  drawLines(run.listings, file, line || (file === drawn.file ? drawn.from + 1 : 1));

  for (const row of markedRows) {
    row.className = 'line';
    row.removeAttribute('aria-current');
    fill(row.querySelector('.note'));
  }
  markedRows = [];
  for (const { at, kind, note } of marks) {
    const row = run.fileOf(at) === file && drawn.rows[at.line - 1 - drawn.from];
    if (!row) continue;
    row.className = `line ${kind}`;
    if (kind === 'current' || kind === 'origin') row.setAttribute('aria-current', 'step');
    fill(row.querySelector('.note'), note);
    markedRows.push(row);
  }
  reveal(byId('source'), drawn.rows[line - 1 - drawn.from]);
}
