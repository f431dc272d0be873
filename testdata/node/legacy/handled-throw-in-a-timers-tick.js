// The tick that a handled throw left behind runs before the immediate.
process.on('uncaughtException', (error) => console.log(error));
setTimeout(() => {
  process.nextTick(() => {
    process.nextTick(() => console.log('tick'));
    setImmediate(() => console.log('immediate'));
    throw 'thrown';
  });
}, 1);
