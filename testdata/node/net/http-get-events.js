// The events of a request and its response on both sides, with the default agent.
const http = require('node:http');
const spy = (who, emitter, names) => names.split(' ').forEach((name) => emitter.on(name, () => console.log(who, name)));
const server = http.createServer((req, res) => {
  console.log(req.method, req.url, req.headers.connection);
  spy('req', req, 'end close');
  spy('res', res, 'finish close');
  res.writeHead(200, { 'Content-Type': 'text/plain' }).end('hello', () => console.log('sent'));
}).listen(0, () => spy('request', http.get(`http://localhost:${server.address().port}/a?b`, (response) => {
  console.log(response.statusCode, Object.keys(response.headers).join());
  spy('response', response, 'data end close');
  response.on('end', () => server.close(() => console.log('closed')));
}), 'socket finish close'));
