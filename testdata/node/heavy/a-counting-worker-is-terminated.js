const { Worker } = require('node:worker_threads');

const worker = new Worker(
  `const { parentPort } = require('node:worker_threads');
  for (let turns = 0; ; turns++) if (turns === 1000) parentPort.postMessage('counting');`,
  { eval: true },
);
worker.on('message', (message) => {
  console.log(message);
  setTimeout(() => worker.terminate(), 80);
});
worker.on('exit', (code) => console.log('exit', code));
