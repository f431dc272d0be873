// The report has durations, so only the log is printed.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const lines = [];
process.on('exit', () => print(lines.join('\n') + '\n'));
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
const log = (...parts) => lines.push(JSON.stringify(parts));
const shelf = { size: 1, take(n) { return (this.size -= n); }, get label() { return 'real'; } };
test('functions', (t) => {
  const add = t.mock.fn((a, b) => a + b, (a, b) => a * b, { times: 2 });
  add.mock.mockImplementationOnce(() => 'once', 1);
  log(add(2, 3), add(2, 3), add(2, 3), add.mock.callCount(), add.mock.calls.map((c) => [c.arguments, c.result]), add.length);
  const Thing = t.mock.fn(class { kind = 'thing'; });
  log(new Thing().kind, Thing.mock.calls[0].this.kind, Object.keys(Thing.mock.calls[0]));
  t.mock.method(shelf, 'take');
  t.mock.getter(shelf, 'label', () => 'mocked');
  log(shelf.take(1), shelf.label, shelf.take.mock.calls[0].this === shelf);
});
test('are restored', () => log(shelf.label, shelf.take.mock));
test('timers', async (t) => {
  t.mock.timers.enable({ now: 1000 });
  const id = setInterval(() => log('interval', Date.now()), 40);
  setTimeout((word) => log(word, new Date().toISOString()), 100, 'timeout');
  setImmediate(() => log('immediate'));
  require('node:timers/promises').setTimeout(90, 'slept').then(log);
  t.mock.timers.tick(99);
  await null;
  log('ticked');
  clearInterval(id);
  t.mock.timers.runAll();
  try { t.mock.timers.enable(); } catch (error) { log(error.code, error.message); }
});
test('are real again', () => new Promise((resolve) => setTimeout(resolve, 1)).then(() => log(Date.isMock, typeof mock.fn)));
test('runAll stops at the last entry of the heap', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const timers = [50, 900, 10, 70, undefined, 300, 20].map((delay) => setTimeout(() => log(delay), delay));
  clearTimeout(timers[3]);
  t.mock.timers.runAll();
  log('all');
  t.mock.timers.tick(1000);
});
