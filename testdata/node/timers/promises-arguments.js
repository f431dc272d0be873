// Bad arguments reject, promisify gives these same functions, and an unreferenced timer lets the process end.
const timers = require('timers/promises');
const { promisify } = require('util');
console.log(promisify(setTimeout) === timers.setTimeout, promisify(setImmediate) === timers.setImmediate);
console.log(require('timers').promises === timers);
(async () => {
  for (const args of [['1', 'text'], [1, 0, null], [1, 0, { ref: 0 }], [1, 0, { signal: {} }]]) {
    await timers.setTimeout(...args).then(console.log, (error) => console.log(error.code, error.message));
  }
  console.log(await timers.scheduler.wait(1));
  await timers.setTimeout(1000, 0, { ref: false });
  console.log('never');
})();
