// The question why one line comes before another: the lines to pick from, and the JSON of evloop why in sentences.
import { byId, fill, html, keepingFocus } from '../../../viewer/js/dom.js';
import { captioned, linked, quoted, stepLink } from '../../../viewer/js/story.js';
import { millis } from '../../../viewer/js/words.js';

const row = (caption, ...content) => html('p', {}, captioned(caption, content));

/** Picked holds the numbers of up to two lines, from 1. */
export function drawLines(lines, picked) {
  const button = (text, i) =>
    html(
      'button',
      { type: 'button', 'data-line': i + 1, 'aria-pressed': `${picked.includes(i + 1)}` },
      html('span', {}, `${i + 1}`),
      html('code', {}, text || ' '),
    );
  keepingFocus(() => fill(byId('lines'), lines.map(button)));
  const prompts = [
    'Pick two printed lines, to see why one comes before the other.',
    'Pick a second line.',
    'Thinking…',
  ];
  drawRemark(lines.length < 2 ? 'The snippet prints fewer than two lines.' : prompts[picked.length]);
}

export function drawRemark(text) {
  fill(byId('explanation'), html('p', { class: 'empty' }, text));
}

function chainOf(run, { text, step, chain }) {
  const most = 6;
  const link = ({ id, label }) => [stepLink(run, id, ` ${label}`), ' → '];
  const steps = chain.length > 0 ? chain : [{ id: step, label: run.step(step)?.label ?? '' }];
  return [
    steps.length > most ? [link(steps[0]), '… → ', steps.slice(1 - most).map(link)] : steps.map(link),
    quoted(text),
  ];
}

function reversalOf({ reversible, reason, other, breach, first, second, jitter_ms: jitter }) {
  if (reversible === 'yes') {
    const how = other.output.includes(first.text) ? ' can also come first.' : ' can also come first, or alone.';
    const when = other.choices.length > 0 && ` That comes about when ${other.choices.slice(-3).join(', and ')}.`;
    return row('Not fixed', quoted(second.text), how, when);
  }
  if (reversible === 'unknown') return row('Unknown', `evloop cannot say whether the order is fixed: ${reason}`);
  return row(
    'Fixed',
    quoted(second.text),
    ' cannot come first',
    jitter > 0 ? `, with up to ${millis(jitter)} of stalls.` : ', if nothing stalls.',
    breach && ` A stall of about ${millis(breach.stall_ms)} would reverse the two.`,
  );
}

export function drawExplanation(run, answer) {
  const { first, second, rules, notes } = answer;
  fill(
    byId('explanation'),
    html('h3', {}, quoted(first.text), ' is printed before ', quoted(second.text)),
    row('First', chainOf(run, first)),
    row('Second', chainOf(run, second)),
    rules.map(({ text }, i) => row(i > 0 ? 'Then' : 'Why', linked(run, text))),
    notes.map((note) => row('Note', linked(run, note))),
    html('div', { id: 'reversal' }, reversalOf(answer)),
  );
}
