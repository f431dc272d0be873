// The primary accepts a connection and hands it to its worker.
const cluster = require('node:cluster');
const http = require('node:http');
if (cluster.isPrimary) {
  const worker = cluster.fork().on('exit', (code) => console.log('exit', code));
  cluster.on('listening', (_, { port }) => http.get({ host: '127.0.0.1', port, agent: false }, (response) => {
    response.on('data', (d) => console.log(`${d}`)).on('end', () => worker.disconnect());
  }));
} else http.createServer((req, res) => res.end(`worker ${cluster.worker.id}`)).listen(0);
