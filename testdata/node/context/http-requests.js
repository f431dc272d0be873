const { AsyncLocalStorage } = require('async_hooks');
const http = require('http');
const als = new AsyncLocalStorage();
const seen = [];
const show = (where) => seen.push(`${where} ${als.getStore()}`);
const watch = (name, emitter, events) => events.forEach((event) => emitter.on(event, () => show(`${name} ${event}`)));
process.on('exit', () => console.log(seen.sort().join('\n')));

const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const server = http.createServer((request, response) => {
  show(`server ${request.url} request`);
  als.enterWith(`entered for ${request.url}`);
  watch(`server ${request.url}`, request, ['data', 'end']);
  watch(`server ${request.url}`, response, ['finish', 'close']);
  request.on('end', () => als.run('answer', () => response.end('body')));
});
function send(name, then) {
  const { port } = server.address();
  als.run(name, () => {
    const request = http.request({ host: '127.0.0.1', port, path: `/${name}`, method: 'POST', agent }, (response) => {
      watch(`client ${name}`, response, ['data', 'end']);
      response.on('end', () => setImmediate(then));
    });
    watch(`client ${name}`, request, ['socket', 'finish', 'response', 'close']);
    request.end('body');
  });
}
als.run('listen', () =>
  server.listen(0, '127.0.0.1', () =>
    send('first', () => {
      send('reused', () => {});
      send('queued', () => (agent.destroy(), server.close()));
    }),
  ),
);
