const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  const worker = new Worker(__filename, { workerData: cells });
  Atomics.waitAsync(cells, 0, 0).value.then((outcome) => {
    console.log('main', outcome, cells[2]);
    console.log('woke', Atomics.notify(cells, 1, 1));
  });
  worker.on('message', console.log);
  worker.on('exit', () => console.log('left', Atomics.notify(cells, 1)));
} else {
  parentPort.ref();
  Atomics.waitAsync(workerData, 1, 0).value.then((outcome) => {
    parentPort.postMessage(`worker ${outcome}`);
    parentPort.unref();
  });
  Atomics.waitAsync(workerData, 1, 0);
  workerData[2] = 7;
  Atomics.notify(workerData, 0);
}
