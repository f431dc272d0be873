// terminate() resolves with the exit code 1 after the exit event, and the worker's timers are gone.
const { Worker } = require('worker_threads');
const worker = new Worker(
  `const { parentPort } = require('worker_threads');
  let n = 0;
  setInterval(() => parentPort.postMessage(++n), 200);`,
  { eval: true },
);
worker.on('exit', (code) => console.log('exit', code, worker.threadId));
worker.on('message', async (n) => {
  console.log('tick', n, worker.threadId);
  if (n === 2) console.log('terminated with', await worker.terminate(), await worker.terminate());
});
