// A throw in an exit listener skips the later listeners.
process.on('exit', () => {
  console.log('first');
  Promise.resolve().then(() => console.log('microtask'));
  throw new Error('exit');
});
process.on('exit', () => console.log('second'));
