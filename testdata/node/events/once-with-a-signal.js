// A signal that has already fired rejects events.once in one microtask; one that fires later takes three.
const { EventEmitter, once, getEventListeners } = require('node:events');
const emitter = new EventEmitter();
const controller = new AbortController();
const report = (label) => (error) => console.log(label, error.name, error.code, error.cause);
once(emitter, 'never', { signal: controller.signal }).catch(report('later'));
once(emitter, 'never', { signal: AbortSignal.abort('at once') }).catch(report('already'));
once(controller.signal, 'abort').then(([event]) => console.log('event', event.type, event.isTrusted));
console.log('listening', getEventListeners(controller.signal, 'abort').length, emitter.eventNames());
controller.abort('because');
console.log('listening', getEventListeners(controller.signal, 'abort').length, emitter.eventNames());
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
