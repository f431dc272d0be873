// A bad argument gives a coded error that describes what was received.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const EventEmitter = require('events');
const path = require('path');
for (const value of [undefined, null, -0, true, Symbol('s'), [], new Map(), function named() {}, () => {}]) {
  show(() => path.join(value));
}
for (const value of ['short', "it's", 'long '.repeat(9)]) show(() => new EventEmitter().on('x', value));
show(() => new EventEmitter().setMaxListeners(-1));
show(() => new EventEmitter().emit('error', 'text'));
show(() => Buffer.alloc(4).writeUInt32BE(2 ** 40));
try {
  path.extname(1);
} catch (error) {
  console.log(String(error), error instanceof TypeError, Object.keys(error), error.stack.split('\n')[0]);
}
