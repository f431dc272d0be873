// An AsyncResource, a bound function and a snapshot run in the context in which they were made.
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { EventEmitterAsyncResource } = require('events');
const storage = new AsyncLocalStorage();
function show(where) {
  console.log(where, storage.getStore(), this.tag);
}
const [resource, bound, snapshot, emitter] = storage.run('made', () => [
  new AsyncResource('Job'),
  AsyncResource.bind(show),
  AsyncLocalStorage.snapshot(),
  new EventEmitterAsyncResource({ name: 'Queue' }),
]);
storage.run('called', () => {
  resource.runInAsyncScope(show, { tag: 1 }, 'resource');
  bound.call({ tag: 2 }, `bound of length ${bound.length}`);
  snapshot(show, 'snapshot');
  emitter.on('job', show).emit('job', 'emitter');
  resource.runInAsyncScope(() => storage.enterWith('entered'));
  resource.runInAsyncScope(show, {}, 'again');
  show('outside');
});
