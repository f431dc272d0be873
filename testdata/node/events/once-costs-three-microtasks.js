// events.once is an async function that returns a promise, so an event emitted at once is seen on the third microtask.
const EventEmitter = require('events');
const emitter = new EventEmitter();
const failing = new EventEmitter();
EventEmitter.once(emitter, 'ready').then((args) => console.log('ready', args));
EventEmitter.once(failing, 'ready').catch((error) => console.log('rejected', error.message));
emitter.emit('ready', 1, 2);
failing.emit('error', new Error('broken'));
console.log('left', emitter.eventNames(), failing.eventNames());
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
