// A worker that throws exits with 1, and the primary goes on. A worker's own disconnect is announced first.
const cluster = require('cluster');
if (cluster.isPrimary) {
  cluster.fork();
  cluster.on('exit', (worker, code) => {
    console.log('worker', worker.id, 'exits with', code, worker.exitedAfterDisconnect);
    if (code !== 0) cluster.fork();
  });
} else if (cluster.worker.id === 1) {
  throw new Error('first try');
} else {
  console.log('second try');
  cluster.worker.on('disconnect', () => console.log('worker sees disconnect')).disconnect();
}
