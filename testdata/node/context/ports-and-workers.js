const { AsyncLocalStorage } = require('async_hooks');
const { Worker } = require('worker_threads');
const als = new AsyncLocalStorage();
const show = (where) => console.log(where, als.getStore());
const listen = (target, event, then) =>
  als.run('listened', () => target.on(event, () => (show(event), als.enterWith(`entered in ${event}`), then?.())));

const { port1, port2 } = als.run('channel', () => new MessageChannel());
listen(port1, 'message', () => port2.close());
listen(port1, 'close', () => setImmediate(broadcast));
als.run('posted', () => [1, 2].forEach((n) => port2.postMessage(n)));

function broadcast() {
  const [from, to] = ['from', 'to'].map((name) => als.run(name, () => new BroadcastChannel('news')));
  als.run('listened', () => (to.onmessage = () => (show('broadcast'), from.close(), to.close(), startWorker())));
  als.run('posted', () => from.postMessage(1));
}

function startWorker() {
  const code = `const { parentPort } = require('worker_threads');
    parentPort.once('message', () => { parentPort.postMessage(1); parentPort.once('message', () => { throw new Error('x'); }); });`;
  const worker = als.run('worker', () => new Worker(code, { eval: true }));
  listen(worker, 'online', () => worker.postMessage(1));
  listen(worker, 'message', () => worker.postMessage(2));
  als.run('listened', () => worker.on('error', () => show('error')));
  listen(worker, 'exit');
}
