// A worker answers a burst of requests in order, and ends once its port is closed.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename, { workerData: { factor: 3n, when: new Date(0), tags: new Set(['a']) } });
  for (let n = 1n; n <= 8n; n++) worker.postMessage(n);
  worker.postMessage('enough');
  worker.on('message', (answer) => console.log(answer)).on('exit', (code) => console.log('exit', code));
} else {
  parentPort.postMessage(workerData);
  parentPort.on('message', (n) => (n === 'enough' ? parentPort.close() : parentPort.postMessage(n * workerData.factor)));
}
