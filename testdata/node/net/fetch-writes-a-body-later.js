// On connections that are open, a request without a body overtakes one with a body.
const server = require('node:http').createServer((req, res) => {
  if (req.url === '/shown') console.log(req.method);
  res.end('hi');
}).listen(0, '127.0.0.1', async () => {
  const ask = async (path, init) => (await fetch(`http://127.0.0.1:${server.address().port}${path}`, init)).text();
  await Promise.all([ask('/'), ask('/')]);
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  await Promise.all([ask('/shown', { method: 'POST', body: 'x' }), ask('/shown')]);
  server.close();
  server.closeAllConnections();
});
