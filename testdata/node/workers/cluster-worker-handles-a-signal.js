const cluster = require('cluster');

if (cluster.isPrimary) {
  const worker = cluster.fork();
  worker.on('message', (message) => {
    console.log(message);
    if (message === 'ready') {
      worker.send('notice');
      process.kill(worker.process.pid, 'SIGTERM');
    } else worker.kill();
  });
  worker.on('exit', (code, signal) => console.log('exit', code, signal));
} else {
  process.on('message', (message) => console.log(message));
  process.once('SIGTERM', (name) => process.send(`survived ${name}`));
  process.send('ready');
}
