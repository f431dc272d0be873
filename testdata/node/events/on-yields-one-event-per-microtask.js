// events.on buffers events, hands one over per microtask, and throws an error only after those that preceded it.
const { EventEmitter, on } = require('node:events');
const emitter = new EventEmitter();
(async () => {
  try {
    for await (const [value] of on(emitter, 'data')) console.log('data', value);
  } catch (error) {
    console.log('caught', error.message, emitter.eventNames());
  }
})();
(async () => {
  for await (const [value] of on(emitter, 'other')) if (value) break;
  console.log('left the loop');
})();
for (const value of [1, 2, 3]) emitter.emit('data', value);
emitter.emit('other', true);
emitter.emit('error', new Error('broken'));
emitter.emit('data', 'too late');
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
