// The outputs of several orders or hosts, side by side. A column's heading switches the viewer to its run.
import { byId, classes, fill, html } from '../../../viewer/js/dom.js';
import { raceOf } from '../../../viewer/js/story.js';

const mostLines = 12;

/** The part of long outputs that is shown begins a little before the first difference. */
function windowOf(runs, printed) {
  if (printed.every((lines) => lines.length <= mostLines)) return 0;
  const differences = runs.map((run) => run.forks[0].line).filter(Boolean);
  return differences.length > 0 ? Math.max(Math.min(...differences) - 3, 0) : 0;
}

function remarksOn(run, index, runs, isHosts) {
  if (run.rejection) return [run.rejection];
  const twin = runs.findIndex((other, i) => i < index && !other.rejection && !run.forks[i].line);
  return [
    isHosts && twin >= 0 && `Same as ${runs[twin].name}.`,
    isHosts && run.verdict.word !== 'Fixed' && `${run.verdict.word}: ${run.verdict.meaning}.`,
    isHosts && twin < 0 && run.forks[0].why?.replace(/ \(#\d+\)/g, ''),
    (!run.ending.answered || run.ending.thrown) && run.ending.text,
    run.race ? raceOf(run) : run.note,
  ];
}

export function drawColumns({ page, runs }, printed) {
  const isHosts = page.switch === 'Host';
  const from = windowOf(runs, printed);
  const column = (run, index) => {
    const differing = run.forks[0].line ?? runs.map((other) => other.forks[0].line).find((line) => index === 0 && line);
    const row = (text, i) =>
      html(
        'li',
        { class: classes({ differs: from + i + 1 === differing }) },
        html('span', {}, `${from + i + 1}`),
        html('code', {}, text),
      );
    const lines = printed[index];
    return html(
      'section',
      { class: 'panel' },
      html('button', { type: 'button', 'data-run': index }, isHosts ? run.name : `Order ${run.name}`),
      html(
        'ol',
        {},
        from > 0 && html('li', { class: 'empty' }, '…'),
        lines.slice(from, from + mostLines).map(row),
        lines.length > from + mostLines && html('li', { class: 'empty' }, '…'),
        lines.length === 0 && !run.rejection && html('li', { class: 'empty' }, 'Nothing is printed.'),
      ),
      remarksOn(run, index, runs, isHosts).map((remark) => remark && html('p', {}, remark)),
    );
  };
  fill(byId('columns'), runs.map(column));
}

export function markColumn(runIndex) {
  for (const button of byId('columns').querySelectorAll('[data-run]')) {
    button.setAttribute('aria-pressed', Number(button.dataset.run) === runIndex);
  }
}
