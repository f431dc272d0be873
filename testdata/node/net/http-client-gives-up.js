// Destroying a request fails it, and the server sees its response close unfinished.
const http = require('node:http');
let request;
const server = http.createServer((req, res) => {
  res.on('close', () => console.log('res close', res.writableEnded, server.close() === server));
  req.on('close', () => console.log('req close'));
  request.destroy();
}).listen(0, () => {
  request = http.get({ host: '127.0.0.1', port: server.address().port }).on('error', (e) => console.log(e.message)).on('close', () => console.log('close'));
});
