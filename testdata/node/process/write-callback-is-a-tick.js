// A write prints at once and calls back in a tick. Writes in a row with one callback share that tick.
const done = (...args) => console.log('written', args);
Promise.resolve().then(() => console.log('microtask'));
process.stdout.write('a', done);
process.nextTick(() => console.log('tick 1'));
process.stdout.write(Buffer.from('b'), done);
process.stdout.write('63', 'hex');
process.nextTick(() => console.log('tick 2'));
process.stdout.write('d\n', 'utf8', done);
for (const chunk of [1, null]) {
  try {
    process.stdout.on('error', () => {}).write(chunk);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
console.log(process.stdout.isTTY, process.stdout.fd, process.stderr.fd);
