// Messages that were sent before a worker started come in one read, and so before any of their microtasks.
const cluster = require('cluster');
if (cluster.isPrimary) {
  const worker = cluster.fork();
  worker.send(1);
  worker.send(2, () => console.log('sent'));
  cluster.disconnect(() => console.log('too early to be called'));
} else {
  process.on('message', async (n) => {
    console.log('message', n);
    await null;
    console.log('after message', n);
  });
}
