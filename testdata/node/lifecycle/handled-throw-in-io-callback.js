// After a handled throw in an I/O callback, its ticks wait for the check phase.
process.on('uncaughtException', (error) => console.log('caught', error.message));
function fail() {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
  throw new Error('io');
}
// The wait lets V8's own start-up tasks end, since each of them is followed by a drain.
setTimeout(() => require('fs').stat(__filename, fail), 300);
