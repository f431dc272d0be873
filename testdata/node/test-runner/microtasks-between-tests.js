// The report has durations, so only the log is printed.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const lines = [];
process.on('exit', () => print(lines.join('\n') + '\n'));
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
let hops = 0;
(function count() { if (++hops < 900) queueMicrotask(count); })();
const log = (text) => lines.push(`${text} after ${hops}`);
before(() => log('before'));
beforeEach(() => log('before each'));
afterEach(async () => log('after each'));
after(() => log('after'));
test('sync', () => log('sync')).then(() => log('sync is over'));
test('async', async () => { log('async'); await null; });
test('callback', (t, done) => { log('callback'); done(); });
test('skipped', { skip: true }, () => log('never'));
test('parent', async (t) => {
  t.after(() => log('own after'));
  await t.test('child', () => log('child'));
  log('between');
  t.test('not awaited', () => log('not awaited'));
});
test('last', { timeout: 1000 }, () => log('last'));
process.nextTick(() => log('tick'));
