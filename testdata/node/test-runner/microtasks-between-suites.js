// The report has durations, so only the log is printed.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const lines = [];
process.on('exit', () => print(lines.join('\n') + '\n'));
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
let hops = 0;
(function count() { if (++hops < 900) queueMicrotask(count); })();
const log = (text) => lines.push(`${text} after ${hops}`);
describe('outer', () => {
  log('outer is built');
  before(() => log('before outer'));
  beforeEach(() => log('outer each'));
  after(() => log('after outer'));
  it('one', () => log('one'));
  describe('inner', async () => {
    await null;
    afterEach(() => log('inner each'));
    it('two', () => log('two'));
    it.todo('three', () => { log('three'); throw new Error('not yet'); });
  });
  describe('empty', () => {});
  it('four', () => log('four'));
});
describe('side by side', { concurrency: true }, () => {
  it('a', async () => { log('a'); await null; log('a again'); });
  it('b', () => log('b'));
});
test('plain', () => log('plain'));
