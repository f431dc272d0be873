// The waiter may wake before or after the next store.
const { Worker, isMainThread, workerData: a } = require('worker_threads');
if (isMainThread) { const s = new Int32Array(new SharedArrayBuffer(8)); new Worker(__filename, { workerData: s });
  Atomics.wait(s, 1, 0);
  console.log(Atomics.load(s, 0)); }
else { Atomics.store(a, 1, 1); Atomics.notify(a, 1); Atomics.store(a, 0, 2); }
