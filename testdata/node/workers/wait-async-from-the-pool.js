// V8's tasks follow the pool's results in one poll phase, even if one of those has only just posted them.
require('fs').stat(__filename, () => {
  const cells = new Int32Array(new SharedArrayBuffer(4));
  setImmediate(console.log, 'immediate');
  Atomics.waitAsync(cells, 0, 0).value.then(console.log);
  Atomics.notify(cells, 0);
});
