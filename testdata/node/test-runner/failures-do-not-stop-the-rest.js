// The report has durations, so only the log is printed.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const lines = [];
process.on('exit', () => print(lines.join('\n') + '\n'));
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
const log = (text) => lines.push(text);
test('throws', (t) => { t.after(() => log('cleans up')); throw new Error('x'); });
test('times out', { timeout: 20 }, (t) => {
  t.signal.addEventListener('abort', () => log('aborted'));
  return new Promise((resolve) => setTimeout(resolve, 300));
});
test('throws later', () => new Promise(() => setTimeout(() => { throw new Error('y'); }, 1)));
test('misses its plan', (t) => { t.plan(2); t.assert.ok(true); });
describe('broken hook', () => { before(() => { throw new Error('z'); }); it('cancelled', () => log('never')); after(() => log('after')); });
test('waits', async (t) => { let n = 0; log(await t.waitFor(() => { if (++n < 3) throw new Error(); return n; }, { interval: 5 })); log(t.fullName); });
