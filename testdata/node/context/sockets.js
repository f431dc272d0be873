const { AsyncLocalStorage } = require('async_hooks');
const net = require('net');
const als = new AsyncLocalStorage();
const seen = [];
const show = (where) => seen.push(`${where} ${als.getStore()}`);
const watch = (name, socket) => {
  for (const event of ['connect', 'data', 'end', 'finish', 'close']) {
    als.run('listened', () => socket.on(event, () => show(`${name} ${event}`)));
  }
};
process.on('exit', () => console.log(seen.sort().join('\n')));

const server = als.run('createServer', () => net.createServer());
server.on('connection', (socket) => {
  show('connection');
  als.enterWith('entered in connection');
  watch('server', socket);
  socket.once('data', () => als.run('server write', () => socket.write('pong', () => show('server wrote'))));
  socket.on('close', () => als.run('close', () => server.close(() => show('closed'))));
});
als.run('listen', () =>
  server.listen(0, '127.0.0.1', () => {
    show('listening');
    const client = als.run('socket', () => new net.Socket());
    watch('client', client);
    als.run('connect', () => client.connect(server.address().port, '127.0.0.1'));
    client.on('connect', () => (als.enterWith('entered in connect'), client.write('ping')));
    client.on('data', () => (als.enterWith('entered in data'), als.run('end', () => client.end())));
  }),
);
