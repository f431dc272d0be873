try {
  Atomics.waitAsync(new Int32Array(1), 0, 0);
} catch (error) {
  console.log(`${typeof SharedArrayBuffer} ${error.name}`);
}
const event = new MessageEvent('message', { origin: 1, lastEventId: 2 });
console.log(`${typeof event.origin} ${typeof event.lastEventId}`);
