// With captureRejections a listener's rejection becomes an 'error' event in a tick, after every pending microtask.
const { EventEmitter, errorMonitor, captureRejectionSymbol } = require('node:events');
const emitter = new EventEmitter({ captureRejections: true });
emitter.on('go', async () => { throw new Error('first'); });
emitter.on('error', (error) => console.log('error', error.message));
emitter.on(errorMonitor, (error) => console.log('monitor', error.message));
const custom = new EventEmitter({ captureRejections: true });
custom[captureRejectionSymbol] = (error, ...rest) => console.log('custom', error.message, rest);
custom.on('go', async () => { throw new Error('second'); });
emitter.emit('go');
custom.emit('go', 1);
process.nextTick(() => console.log('earlier tick'));
setImmediate(() => console.log('immediate'));
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
