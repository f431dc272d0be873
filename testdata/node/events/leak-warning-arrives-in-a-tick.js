// The warning about too many listeners is emitted once, from a tick.
const EventEmitter = require('events');
process.on('warning', (warning) => console.log(warning.name, warning.count, warning.message));
process.nextTick(() => console.log('tick before'));
const emitter = new EventEmitter().setMaxListeners(1);
for (let i = 0; i < 3; i++) emitter.on('data', () => {});
process.nextTick(() => console.log('tick after'));
console.log('end');
