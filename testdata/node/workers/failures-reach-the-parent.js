// Whatever a worker fails with becomes an error event. With no listener, that brings the parent down.
const { Worker } = require('worker_threads');
const outcome = (worker) =>
  new Promise((resolve) => {
    worker.on('error', (error) => console.log(error instanceof Error, error.name, error.code, error.extra));
    worker.on('exit', resolve);
  });
(async () => {
  const sources = ['throw Object.assign(new RangeError("x"), { extra: [1] })', 'Promise.reject(new TypeError("y"))', 'throw 5', 'process.exitCode = 4'];
  for (const source of sources) console.log(await outcome(new Worker(source, { eval: true })));
  console.log(await outcome(new Worker('./no-such-file.js')));
  process.on('exit', (code) => console.log('process exit', code));
  new Worker('null.x', { eval: true });
})();
