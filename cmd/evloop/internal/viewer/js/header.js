import { byId, fill, html } from './dom.js';
import { plural } from './words.js';

export function drawHeader(page, runs, { runIndex, internals }) {
  const run = runs[runIndex];
  fill(byId('title'), page.title);
  fill(byId('host'), `on ${run.host}`);
  fill(
    byId('verdict'),
    run.verdict && [html('b', { 'data-verdict': run.verdict.word }, run.verdict.word), ` ${run.verdict.meaning}`],
  );

  const choice = ({ name }, i) => html('button', { 'data-run': i, 'aria-pressed': `${i === runIndex}` }, name);
  const group = fill(byId('switch'), runs.length > 1 && [html('span', {}, page.switch), runs.map(choice)]);
  group.hidden = runs.length === 1;
  group.setAttribute('aria-label', page.switch ?? '');

  byId('folding').hidden = run.foldedCount === 0;
  byId('internals').checked = internals;
  fill(byId('folded'), `show ${plural(run.foldedCount, 'internal step')}`);

  const { cut, answered, text } = run.ending ?? { answered: true };
  const remark = [!answered && `No full answer. ${text}`, cut, page.remark].filter(Boolean).join(' ');
  fill(byId('remark'), remark).hidden = !remark;
  byId('remark').className = answered && !cut ? '' : 'warning';
  fill(byId('rejection'), `${run.host} does not start this snippet: ${run.rejection}`).hidden = !run.rejection;
  byId('run').hidden = Boolean(run.rejection);
}

const themeKey = 'evloop-theme';

/** A sandboxed frame has no storage, and then a theme lasts only until the page is left. */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function bindTheme() {
  const root = document.documentElement;
  const chosen = withStorage((storage) => storage.getItem(themeKey));
  if (chosen === 'dark' || chosen === 'light') root.dataset.theme = chosen;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const other = () => ((root.dataset.theme ?? (system.matches ? 'dark' : 'light')) === 'dark' ? 'light' : 'dark');
  const label = () => fill(byId('theme'), other() === 'dark' ? 'Dark' : 'Light');
  byId('theme').addEventListener('click', () => {
    root.dataset.theme = other();
    withStorage((storage) => storage.setItem(themeKey, root.dataset.theme));
    label();
  });
  system.addEventListener('change', label);
  label();
}
