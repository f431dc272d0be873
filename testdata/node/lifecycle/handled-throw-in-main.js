// A handled throw in the entry leaves its ticks and microtasks to run.
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(() => console.log('timer'), 1);
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('microtask'));
spin(10);
throw new Error('main');

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
