const cells = new Int32Array(new SharedArrayBuffer(16));
function wait(name, index, timeout) {
  return Atomics.waitAsync(cells, index, 0, timeout).value.then((outcome) => {
    console.log(name, outcome);
    process.nextTick(console.log, name, 'tick');
  });
}

wait('never', 0);
wait('too late', 0, 5000);
wait('after the loop', 1).then(() => setImmediate(console.log, 'the loop goes on'));
Atomics.notify(cells, 1);
process.on('beforeExit', () => {
  console.log('beforeExit', Atomics.notify(cells, 0));
});
process.on('exit', () => console.log('exit'));
