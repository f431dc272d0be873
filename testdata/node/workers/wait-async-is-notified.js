const cells = new Int32Array(new SharedArrayBuffer(16));
function wait(name, index, timeout) {
  return Atomics.waitAsync(cells, index, 0, timeout).value.then((outcome) => {
    console.log(name, outcome);
    process.nextTick(console.log, name, 'tick');
  });
}

console.log(Atomics.waitAsync(cells, 0, 1), Atomics.waitAsync(cells, 0, 0, 0), Atomics.waitAsync(cells, 3, 0));
wait('a', 0);
wait('b', 0, 5000);
wait('c', 1).then(() => {
  wait('a turn later', 0);
  Atomics.notify(cells, 0);
  setImmediate(console.log, 'second immediate');
});
const { port1, port2 } = new MessageChannel();
port1.once('message', console.log);
port2.postMessage('port');
setImmediate(console.log, 'immediate');
console.log(Atomics.notify(cells, 1), Atomics.notify(cells, 0, 1), Atomics.notify(cells, 0));
