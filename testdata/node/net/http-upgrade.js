const http = require('http');

const server = http.createServer((request, response) => response.end(`plain ${request.upgrade}`));
const options = () => ({
  host: '127.0.0.1',
  port: server.address().port,
  agent: false,
  headers: { Connection: 'Upgrade', Upgrade: 'echo' },
});

function watch(name, emitter, events) {
  for (const event of events) emitter.on(event, () => console.log(name, event));
}

function onUpgrade(request, socket, head) {
  console.log('server upgrade', request.upgrade, request.complete, head.length, socket.readableFlowing);
  process.nextTick(() => console.log('tick'));
  watch('server socket', socket, ['end', 'finish', 'close']);
  socket.write('HTTP/1.1 101 Switching Protocols\r\nUpgrade: echo\r\nConnection: Upgrade\r\n\r\nearly');
  socket.pipe(socket);
}

function upgrade() {
  server.on('upgrade', onUpgrade);
  const request = http.get(options());
  watch('request', request, ['response', 'finish', 'close']);
  request.on('upgrade', (response, socket, head) => {
    console.log('client upgrade', response.statusCode, response.headers.upgrade, `${head}`);
    watch('client socket', socket, ['end', 'finish', 'close']);
    server.close(() => console.log('server close'));
    socket.write('hello');
    socket.on('data', (data) => {
      console.log(`${data}`);
      socket.end();
    });
  });
}

server.listen(0, '127.0.0.1', () => {
  http.get(options(), (response) => {
    response.on('data', (data) => console.log(`${data}`));
    response.on('end', () => response.req.socket.destroy().on('close', upgrade));
  });
});
