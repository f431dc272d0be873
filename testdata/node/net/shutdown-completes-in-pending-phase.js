// end() completes in the pending phase, which libuv repeats straight after the poll phase.
const net = require('node:net');
const server = net.createServer((socket) => {
  server.close();
  socket.end(() => console.log('finish'));
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
}).listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
