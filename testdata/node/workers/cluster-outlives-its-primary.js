// A worker whose primary has exited still runs its script, and exits when it sees the channel close.
const cluster = require('cluster');
if (cluster.isPrimary) {
  cluster.fork().on('message', () => process.exit(3));
} else {
  process.on('exit', (code) => console.log('worker exits with', code));
  setTimeout(() => console.log('never'), 5000);
  process.send('ready');
}
