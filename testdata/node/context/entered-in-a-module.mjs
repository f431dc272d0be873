import { AsyncLocalStorage } from 'node:async_hooks';
const als = new AsyncLocalStorage();
const show = (where) => console.log(where, als.getStore());

process.on('beforeExit', () => show('beforeExit'));
process.on('exit', () => show('exit'));
(async () => {
  await null;
  show('await from before');
})();
Promise.resolve().then(() => show('then from before'));
queueMicrotask(() => show('microtask from before'));
als.enterWith('module');
await null;
show('after await');
