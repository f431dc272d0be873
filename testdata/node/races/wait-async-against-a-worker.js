const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const worker = new Worker(__filename, { workerData: cells });
  worker.once('message', () => {
    Atomics.waitAsync(cells, 0, 0, 3).value.then(console.log);
    worker.postMessage('go');
  });
} else {
  parentPort.once('message', () => setTimeout(() => Atomics.notify(workerData, 0), 2));
  parentPort.postMessage('ready');
}
