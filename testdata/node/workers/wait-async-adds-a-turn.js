// The timer of a time-out runs even after a notification, and closing it takes the loop one more turn.
const cells = new Int32Array(new SharedArrayBuffer(8));
Atomics.waitAsync(cells, 0, 0, 20).value.then(console.log);
Atomics.notify(cells, 0);
setImmediate(() => {
  setTimeout(() => setImmediate(console.log, 'one more turn').unref(), 1);
  Atomics.wait(cells, 1, 0, 50);
});
