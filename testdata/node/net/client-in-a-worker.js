// A worker thread reaches a server of the main thread.
const { Worker, isMainThread, workerData } = require('node:worker_threads');
const net = require('node:net');
if (isMainThread) {
  const server = net.createServer((socket) => socket.on('data', (d) => console.log(`${d}`)).on('end', () => server.close()));
  server.listen(0, () => new Worker(__filename, { workerData: server.address().port }).on('exit', console.log));
} else net.connect(workerData, '127.0.0.1').end('from the worker');
