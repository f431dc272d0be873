// From Node 20 events.on pauses its source above the high-water mark and ends on a close event.
const { EventEmitter, on } = require('node:events');
const emitter = new EventEmitter();
emitter.pause = () => console.log('pause');
emitter.resume = () => console.log('resume');
const iterator = on(emitter, 'data', { highWaterMark: 2, close: ['end'] });
for (const value of [1, 2, 3]) emitter.emit('data', value);
emitter.emit('end');
for (let i = 0; i < 4; i++) iterator.next().then((step) => console.log(step));
const controller = new AbortController();
on(emitter, 'data', { signal: controller.signal }).next().catch((error) => console.log(error.name));
controller.abort();
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
