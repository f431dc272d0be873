// enterWith lasts until the callback ends. Up to Node 22, disable reaches every callback.
const { AsyncLocalStorage } = require('async_hooks');
const [first, second] = [new AsyncLocalStorage(), new AsyncLocalStorage({ defaultValue: 'default', name: 'second' })];
const show = (where) => () => console.log(where, first.getStore(), second.getStore());
show(second.name)();
process.nextTick(show('before'));
first.run(1, () => second.enterWith(2));
show('entered')();
process.nextTick(show('after'));
setImmediate(() => {
  first.run(3, () => process.nextTick(show('registered in a run')));
  first.enterWith(4);
  process.nextTick(show('registered here'));
  first.disable();
  show('disabled')();
});
