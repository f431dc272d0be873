// Event targets, signals and DOMException print and fail as in Node.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const { inspect } = require('node:util');
const controller = new AbortController();
console.log(controller, new (class Bus extends EventTarget {})(), [[controller]], String(controller.signal));
console.log(inspect(new Event('go', { cancelable: true }), { breakLength: Infinity }).replace(/[\d.]+/, 'TIME'));
controller.abort();
const { reason } = controller.signal;
console.log(String(reason), reason instanceof Error, reason instanceof DOMException, reason.code, Object.keys(reason));
console.log(inspect(reason).split('\n')[0], DOMException.TIMEOUT_ERR, new DOMException().name);
show(() => controller.signal.throwIfAborted());
show(() => new AbortSignal());
show(() => new Event());
show(() => new EventTarget().dispatchEvent('go'));
show(() => new EventTarget().addEventListener('go', 1));
show(() => AbortSignal.timeout('1'));
