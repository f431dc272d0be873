// An emit calls the listeners that were there when it began; a once listener fires once even in a nested emit.
const EventEmitter = require('events');
const emitter = new EventEmitter();
const removed = (depth) => console.log('removed', depth);
emitter.on('go', (depth) => {
  console.log('first', depth);
  emitter.off('go', removed).on('go', (later) => console.log('added at', depth, 'sees', later));
  if (depth === 0) emitter.emit('go', 1);
});
emitter.once('go', (depth) => console.log('once', depth));
emitter.on('go', removed);
emitter.prependOnceListener('go', (depth) => console.log('prepended', depth));
emitter.emit('go', 0);
emitter.on('removeListener', (name, listener) => console.log('removing', name, listener.name));
emitter.once('twice', function a() {}).once('twice', function b() {}).emit('twice');
emitter.removeAllListeners();
console.log(emitter.emit('go', 2));
