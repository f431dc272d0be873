// addAbortListener and util.aborted outlast stopImmediatePropagation; on a fired signal the listener is a microtask.
const { addAbortListener } = require('node:events');
const { aborted } = require('node:util');
const controller = new AbortController();
controller.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
controller.signal.addEventListener('abort', () => console.log('stopped'));
addAbortListener(controller.signal, (event) => console.log('listener', event.type));
addAbortListener(controller.signal, () => console.log('disposed'))[Symbol.dispose]();
aborted(controller.signal, controller).then(() => console.log('aborted later'));
controller.abort();
aborted(controller.signal, controller).then(() => console.log('aborted already'));
addAbortListener(controller.signal, (...args) => console.log('late listener', args));
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
