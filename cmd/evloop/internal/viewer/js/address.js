// The URL's fragment, as in #run=2&step=5&at=1&chain=5. "at" counts the stops after the step's beginning,
// and "from" is the run against which the page says what decides.

export function readAddress(page, runs, fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const number = (name) => (/^\d+$/.test(fields.get(name)) ? Number(fields.get(name)) : 0);
  const runIndex = runs[number('run') - 1] ? number('run') - 1 : 0;
  const run = runs[runIndex];
  let index = 0;
  if (fields.get('step') === 'end' || number('step') > run.steps.length) {
    index = run.last;
  } else if (number('step') > 0) {
    const stops = run.stopsOf(number('step'));
    index = stops[number('at')] ?? stops.at(-1);
  }
  const from = number('from') - 1;
  return {
    runIndex,
    index,
    chainEnd: run.step(number('chain')) ? number('chain') : 0,
    from: runs[from] && from !== runIndex ? from : undefined,
    internals: fields.has('internals') ? number('internals') > 0 : Boolean(page.internals),
  };
}

export function addressOf(page, runs, { runIndex, index, chainEnd, from, internals }) {
  const run = runs[runIndex];
  const fields = new URLSearchParams(runs.length > 1 ? { run: runIndex + 1 } : {});
  if (run.rejection) return `#${fields}`;
  const { step } = run.stops[index];
  const within = run.stopsOf(step).indexOf(index);
  fields.set('step', index === run.last ? 'end' : step);
  if (within > 0) fields.set('at', within);
  if (chainEnd) fields.set('chain', chainEnd);
  if (from !== undefined) fields.set('from', from + 1);
  if (internals !== Boolean(page.internals)) fields.set('internals', Number(internals));
  return `#${fields}`;
}
