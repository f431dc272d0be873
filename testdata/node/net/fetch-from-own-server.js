// fetch resolves with the head, and text() waits for the body.
const server = require('node:http').createServer((req, res) => {
  console.log(req.method, req.url);
  res.write('first ');
  setTimeout(() => { console.log('ending'); res.end('second'); }, 150);
}).listen(0, async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/x`);
  console.log(response.status);
  console.log(await response.text());
  server.close();
  server.closeAllConnections();
});
