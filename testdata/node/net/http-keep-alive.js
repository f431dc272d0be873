// From Node 20 the default agent uses one connection for requests in a row.
const http = require('node:http');
const server = http.createServer((req, res) => res.end('ok')).on('connection', () => console.log('connection')).listen(0, async () => {
  for (const n of [1, 2]) {
    const response = await new Promise((resolve) => http.get({ host: '127.0.0.1', port: server.address().port }, resolve));
    console.log(n, await require('node:stream/consumers').text(response), response.req.reusedSocket);
  }
  server.close(() => console.log('closed'));
});
