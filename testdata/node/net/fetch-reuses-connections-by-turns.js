// A connection is free again only after an immediate, and a HEAD request ends its own.
const sockets = [];
let turns = 0;
let isCounting = false;

function count() {
  turns++;
  if (isCounting) setImmediate(count);
}

const server = require('node:http').createServer((req, res) => {
  if (!sockets.includes(req.socket)) sockets.push(req.socket);
  console.log(req.method, req.headers.connection, 'on connection', sockets.indexOf(req.socket), 'in turn', turns);
  res.end('hi');
}).listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  await (await fetch(url)).text();
  isCounting = true;
  setImmediate(count);
  const post = { method: 'POST', body: 'x' };
  for (const init of [{}, {}, post, { method: 'HEAD' }, {}, {}, { ...post, method: 'DELETE' }, post, {}]) {
    await (await fetch(url, init)).text();
    console.log('answered in turn', turns);
  }
  isCounting = false;
  server.close();
  server.closeAllConnections();
});
