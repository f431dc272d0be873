// A worker's writes to shared memory show when they are made, not when its callback began.
const { Worker, isMainThread, workerData, parentPort } = require('worker_threads');
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  const worker = new Worker(__filename, { workerData: cells.buffer });
  worker.on('message', () => setTimeout(() => console.log('meanwhile', Atomics.load(cells, 0)), 50));
  worker.on('exit', () => console.log(cells, [...cells.subarray(1)], cells.buffer, ArrayBuffer.isView(cells)));
} else {
  const cells = new Int32Array(workerData);
  parentPort.postMessage('begun');
  console.assert(Atomics.wait(cells, 0, 0, 400) === 'timed-out');
  Atomics.store(cells, 0, 1);
  cells.fill(7, 1)[2]++;
}
