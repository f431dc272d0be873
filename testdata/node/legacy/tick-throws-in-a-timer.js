process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => {
  Promise.resolve().then(() => console.log('then'));
  process.nextTick(() => { throw 1; });
  setImmediate(() => console.log('immediate'));
}, 1);
