const storage = new (require('async_hooks').AsyncLocalStorage)();
{
  using scope = storage.withScope('inner');
  setImmediate(() => console.log('immediate', storage.getStore()));
}
console.log('after', storage.getStore());
