// The report has durations, so only the log is printed.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const lines = [];
process.on('exit', () => print(lines.join('\n') + '\n'));
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
let hops = 0;
(function count() { if (++hops < 900) queueMicrotask(count); })();
const log = (text) => lines.push(`${text} after ${hops}`);
test('passed over', () => log('never'));
describe('holds one', () => {
  it('passed over', () => log('never'));
  it.only('marked', () => log('marked'));
});
describe.only('all of it', () => { it('inside', () => log('inside')); });
describe('none', () => { before(() => log('never')); it('no', () => log('never')); });
test.only('top', async (t) => { await t.test('child', () => log('child')); });
