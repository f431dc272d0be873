const threads = require('worker_threads');
function attempt(name, work) {
  try {
    console.log(name, work());
  } catch (error) {
    console.log(name, error.name, error.code, error.message);
  }
}

const port = () => new MessageChannel().port1;
const twice = (item) => [item, item];
const untransferable = new ArrayBuffer(1);
threads.markAsUntransferable(untransferable);
const pooled = Buffer.from('a');
const lists = [twice(new ArrayBuffer(1)), twice(port()), [{}], [1], [new Uint8Array(1)], [new SharedArrayBuffer(1)], [untransferable], [pooled.buffer]];
for (const list of lists) attempt('list', () => port().postMessage(1, list));
console.log(untransferable.byteLength, pooled.length, threads.isMarkedAsUntransferable?.(untransferable));
for (const transfer of [null, 'a', {}, { [Symbol.iterator]: () => ({}) }]) attempt('option', () => port().postMessage(1, { transfer }));

if (threads.markAsUncloneable) {
  for (const value of [{}, [], new Map(), Error('x')]) {
    threads.markAsUncloneable(value);
    attempt('uncloneable', () => structuredClone([value]).length);
  }
  const buffer = new ArrayBuffer(1);
  for (const round of [1, 2]) attempt('detached', () => port().postMessage(round, [buffer]));
}
attempt('prototype', () => structuredClone(class extends URL {}.prototype));

attempt('MessagePort', () => threads.MessagePort());
attempt('MessageChannel', () => threads.MessageChannel());
for (const init of [{ source: 1 }, { ports: 0 }, { ports: [port(), {}] }, { origin: 1, lastEventId: 2, source: port() }]) {
  attempt('MessageEvent', () => ['origin', 'lastEventId'].map((key) => new MessageEvent('message', init)[key]));
}

const { port1, port2 } = new MessageChannel();
process.on('warning', (warning) => console.log(warning.message));
port1.postMessage(1, [port2]);
process.nextTick(() => console.log('tick'));
