// Atomics return the old value, wrap as the element does, and check their arguments.
const bytes = new Uint8Array(new SharedArrayBuffer(8));
console.log(Atomics.store(bytes, 0, 300.9), Atomics.add(bytes, 0, 250), Atomics.sub(bytes, 0, 1), Atomics.or(bytes, 1, 6));
console.log(Atomics.compareExchange(bytes, 1, 262, 9), Atomics.exchange(bytes, 1, 3), Atomics.xor(bytes, 1, 1), bytes);
const words = new Int32Array(bytes.buffer);
console.log(Atomics.wait(words, 0, 0), Atomics.wait(words, 1, 0, 5), Atomics.notify(words, 0));
console.log(Atomics.add(new BigInt64Array(1), 0, 2n), words instanceof Int32Array, words.constructor === Int32Array);
for (const misuse of [() => Atomics.wait(bytes, 0, 0), () => Atomics.load(words, 2), () => Atomics.wait(new Int32Array(1), 0, 0), () => Atomics.load([], 0)]) {
  try {
    misuse();
  } catch (error) {
    console.log(String(error));
  }
}
