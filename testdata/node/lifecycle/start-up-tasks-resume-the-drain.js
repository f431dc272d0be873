// Ticks that a handled throw left behind run before the first immediate, even on Node 26, whose check phase begins
// without a drain: V8's start-up tasks run in the first poll phase, and each ends with one.
process.on('uncaughtException', (error) => console.log(error));
process.nextTick(() => {
  throw 'thrown';
});
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
