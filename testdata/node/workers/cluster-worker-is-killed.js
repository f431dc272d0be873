// A killed worker closes its channel and exits with a signal. Its environment and id are its own.
const cluster = require('cluster');
if (cluster.isPrimary) {
  const worker = cluster.fork({ ROLE: 'cook' });
  cluster.on('message', (from, message) => {
    console.log(from.id, message, from.state);
    worker.kill();
  });
  cluster.on('disconnect', () => console.log('disconnect', worker.isConnected()));
  cluster.on('exit', (from, code, signal) => console.log('exit', code, signal, from.isDead(), cluster.workers));
} else {
  process.send({ role: process.env.ROLE, id: cluster.worker.id, when: new Date(0), gone: undefined });
  setInterval(() => {}, 1000);
}
