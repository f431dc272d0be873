const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const [als, other] = [new AsyncLocalStorage(), new AsyncLocalStorage()];
const show = (where) => console.log(where, als.getStore(), other.getStore());

const early = new AsyncResource('early');
early.runInAsyncScope(() => als.enterWith('early'));
early.runInAsyncScope(() => show('early resource'));
als.run('outer', () => {
  als.exit(() => {
    show('exit');
    process.nextTick(show, 'tick from exit');
    als.run('inner', () => show('run in exit'));
    show('after run in exit');
  });
  als.exit(() => als.enterWith('entered in exit'));
  show('after exit');
});
setImmediate(() => {
  other.enterWith('other');
  als.enterWith('before');
  setImmediate(show, 'set before disable');
  als.disable();
  show('disabled');
  setImmediate(show, 'set while disabled');
  als.run('again', () => {});
  show('enabled again');
});
