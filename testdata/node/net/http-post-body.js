// Ticks run between a request's body and its end.
const http = require('node:http');
const server = http.createServer((req, res) => {
  req.on('data', (chunk) => console.log('data', `${chunk}`)).on('end', () => { console.log('end'); res.write('x'); res.write('y'); res.end('z'); });
  Promise.resolve().then(() => console.log('promise', req.complete));
}).listen(0, () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST' }, (response) => {
    response.on('data', (chunk) => console.log('got', `${chunk}`)).on('end', () => server.close());
  });
  request.write('a');
  request.end('b');
});
