// The disposal methods, called as an await using would, since the syntax is newer than they are.
const { addAbortListener, once } = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const { Readable, Writable } = require('stream');
const { Worker } = require('worker_threads');

console.log(Symbol.dispose.toString(), Symbol.keyFor(Symbol.asyncDispose));

// Counts the microtasks from the resource's last event to the end of its disposal.
async function dispose(name, resource, lastEvent = 'close') {
  if (!resource[Symbol.asyncDispose]) return console.log(name, 'is not disposable');
  let ticks = null;
  const count = () => ++ticks < 20 && Promise.resolve().then(count);
  resource.once(lastEvent, count).on('error', (error) => console.log(name, 'emits', error.name));
  const outcome = await resource[Symbol.asyncDispose]().catch((error) => error.code);
  console.log(name, outcome, ticks);
  return new Promise(setImmediate);
}

(async () => {
  setTimeout(console.log, 1, 'timeout')[Symbol.dispose]();
  setImmediate(console.log, 'immediate')[Symbol.dispose]();
  const controller = new AbortController();
  addAbortListener(controller.signal, () => console.log('aborted'))[Symbol.dispose]();
  controller.abort();

  for (const [name, { createServer }] of Object.entries({ net, http })) {
    const server = createServer().listen(0);
    await once(server, 'listening');
    await dispose(`${name} server`, server);
    await dispose(`closed ${name} server`, server);
  }
  const file = await fs.promises.open(__filename);
  let ticks = 0;
  const disposed = file[Symbol.asyncDispose]();
  file.close().then(function count() {
    if (++ticks < 20) Promise.resolve().then(count);
  });
  await disposed;
  console.log('file', file.fd, ticks);
  await dispose('readable', Readable.from(['a']));
  await dispose('writable', new Writable());
  const worker = new Worker('setInterval(() => {}, 1000); require("worker_threads").parentPort.postMessage(0)', { eval: true });
  await once(worker, 'message');
  await dispose('worker', worker, 'exit');
  await worker.terminate();
})();
