// process is an EventEmitter that starts with three listeners.
const { nextTick } = process;
console.log(process instanceof require('events'), String(process), process.constructor.name, process.eventNames());
console.log(nextTick === process.nextTick, process.versions.node === process.version.slice(1), process.versions.v8);
console.log(process.once('ping', function (value) { console.log('ping', value, this === process); }) === process);
console.log(process.emit('ping', 1), process.emit('ping', 2));
process.on('SIGINT', () => console.log('never'));
process.env.PUZZLE = 1;
console.log(typeof process.env.PUZZLE, delete process.env.PUZZLE, process.env.PUZZLE, process.argv.slice(2));
