// The grade of an answer, from the JSON of evloop guess, and the summary of a sitting.
import { classes, fill, html } from '../../../viewer/js/dom.js';
import { captioned, quoted } from '../../../viewer/js/story.js';
import { encode } from './link.js';
import { labelsIn } from './practice-puzzle.js';
import { blank } from './snippet.js';

const row = (caption, ...content) => html('p', { class: 'row' }, captioned(caption, content));

/** The steps that lead to one line or two, in the order in which they ran. */
function stepsOf(shared, lines) {
  const steps = [shared, ...lines.flatMap(({ chain }) => chain)].filter(Boolean).sort((a, b) => a.id - b.id);
  const item = ({ id, queue, label, line }) => {
    const side = lines.findIndex(({ chain }) => chain.some((step) => step.id === id));
    const printed = lines
      .filter(({ step }) => step === id)
      .map(({ text }, i) => [i > 0 ? ', then ' : ': prints ', quoted(text)]);
    return html(
      'li',
      { class: classes({ comes: side === 0, guessed: side === 1 }) },
      html('span', {}, `#${id}`),
      html('span', { 'data-queue': queue }, queue),
      html('span', {}, queue === 'script' ? 'The script' : `${label}${line ? `, line ${line}` : ''}`, printed),
    );
  };
  return html('ol', { class: 'steps', 'aria-label': 'The steps that decide' }, steps.map(item));
}

function explanationOf({ why, instead }) {
  const { rules = [], notes = [] } = why ?? instead ?? {};
  return [
    why && stepsOf(why.shared, [why.first, why.second]),
    instead && stepsOf(undefined, [instead]),
    rules.map(({ text }, i) => row(i > 0 ? 'Then' : 'Why', text)),
    notes.map((note) => row('Note', note)),
  ];
}

/** The playground opens a link without touching its drafts. */
function linkToViewer({ source, host }, why) {
  const link = html('a', { id: 'practice-open' }, 'Step through it');
  const place = why ? `view=why&why=${why.first.number},${why.second.number}&step=${why.first.step}` : 'step=1';
  encode({ ...blank, code: source, host }).then((code) => (link.href = `#code=${code}&puzzle&${place}`));
  return link;
}

export function drawGrade(panel, { question, graded: { guess, gaveUp, trap, lesson } }, answer, next) {
  const { mistake, output } = guess;
  const marked = (lines, mark) =>
    lines.map((line, i) => [html('code', { class: i === mistake?.right && mark }, line), ' ']);
  const [word, sentence] = gaveUp ? ['The answer', ''] : mistake ? ['Wrong:', mistake.text] : ['Right.', ''];
  panel.dataset.grade = gaveUp ? 'shown' : guess.grade;
  next.className = 'main';
  next.setAttribute('aria-describedby', 'practice-grade');
  fill(
    panel,
    html('h2', { id: 'practice-grade' }, html('strong', {}, word), ' ', sentence),
    mistake && !gaveUp && row('Yours', marked(labelsIn(answer), 'guessed')),
    row('Printed', marked(output, 'comes')),
    trap && row('Trap', trap),
    row('Rule', lesson),
    mistake && explanationOf(mistake),
    html('div', { class: 'actions' }, next, linkToViewer(question, mistake?.why)),
  );
}

/** While a puzzle is open, a missed rule's name or lesson would be a hint, so there is only the count. */
export function drawSummary(panel, { score, open, mended }, isOver, actions) {
  const rules = (heading, list) =>
    list.length > 0 && [
      html('h3', {}, heading),
      html(
        'ul',
        {},
        list.map(({ name, lesson }) => html('li', {}, html('code', {}, name), ': ', lesson)),
      ),
    ];
  const waiting = open.length > 0 && ` Rules still to practise: ${open.length}.`;
  panel.hidden = !score;
  if (!isOver) return fill(panel, html('p', {}, score, waiting));
  fill(
    panel,
    html('h2', {}, score),
    rules('Missed, and then got right', mended),
    rules('Still to practise', open),
    html('div', { class: 'actions' }, actions),
  );
}
