const { Worker } = require('node:worker_threads');

const worker = new Worker(
  `require('node:worker_threads').parentPort.postMessage('started');
  let turns = 0;
  while (true) turns++;`,
  { eval: true },
);
worker.on('message', (message) => {
  console.log(message);
  setTimeout(() => worker.terminate(), 1000);
});
worker.on('exit', (code) => console.log('exit', code));
