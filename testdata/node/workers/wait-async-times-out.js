const cells = new Int32Array(new SharedArrayBuffer(16));
function wait(name, index, timeout) {
  return Atomics.waitAsync(cells, index, 0, timeout).value.then((outcome) => {
    console.log(name, outcome);
    process.nextTick(console.log, name, 'tick');
  });
}

// The timers run as one batch, though the time-outs fall due between them.
setTimeout(console.log, 40, 'timer 40');
setTimeout(console.log, 160, 'timer 160');
wait('a', 0, 100);
wait('b', 0, 100).then(() => {
  console.log(Atomics.notify(cells, 0));
  wait('wakes the loop', 0, 10).then(() => clearTimeout(keeper));
});
const keeper = setTimeout(console.log, 5000, 'not reached');
setImmediate(() => Atomics.wait(cells, 1, 0, 200));
