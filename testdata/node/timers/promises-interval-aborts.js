// An abort ends the interval's iterator, whether it is waiting or its consumer is running.
const { setInterval, scheduler } = require('timers/promises');
async function count() {
  for (let i = 1; i <= 7; i++) console.log('microtask', await i);
}
async function consume(abort) {
  const controller = new AbortController();
  try {
    for await (const value of setInterval(40, 'beat', { signal: controller.signal })) {
      console.log(value);
      abort(() => count(controller.abort()));
    }
  } catch (error) {
    console.log(error.name);
  }
  await scheduler.yield();
}
consume((now) => now()).then(() => consume(setImmediate));
