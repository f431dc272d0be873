// A callback sees the store of the place where it was registered.
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage();
const show = (where) => () => console.log(where, storage.getStore());
const emitter = new (require('events'))();
let release;
const gate = new Promise((resolve) => (release = resolve));
storage.run('A', async () => {
  setImmediate(show('immediate'));
  setImmediate(() => setTimeout(show('timer')));
  process.nextTick(show('tick'));
  queueMicrotask(show('microtask'));
  gate.then(show('then'));
  emitter.on('event', show('listener'));
  storage.exit(() => process.nextTick(show('exited')));
  await gate;
  show('await')();
  await { then: (resolve) => resolve(show('thenable')()) };
  await require('timers/promises').setTimeout(300);
  show('slept')();
});
storage.run('B', () => {
  release();
  emitter.emit('event');
});
show('main')();
