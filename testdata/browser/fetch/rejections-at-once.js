// A bad request and an abort reject the promise on the spot.
const show = (name, promise) => {
  promise.catch((error) => console.log(name, error.name, error.message));
  queueMicrotask(() => console.log('microtask after', name));
};
show('invalid', fetch('http://'));
show('body on GET', fetch('/', { body: 'x' }));
show('unknown scheme', fetch('foo:bar'));
show('aborted before', fetch('/', { signal: AbortSignal.abort() }));
const controller = new AbortController();
controller.signal.onabort = () => queueMicrotask(() => console.log('microtask of the abort listener'));
show('aborted after', fetch('/', { signal: controller.signal }));
controller.abort();
