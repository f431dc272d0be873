// Whether the end of the stream is read in the same turn as the last data, once both directions have ended.
const net = require('node:net');
const server = net.createServer({ allowHalfOpen: true }, (socket) => socket.resume().on('end', () => socket.write('x', () => socket.destroy())));
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end()
  .on('data', () => setImmediate(() => console.log('immediate'))).on('end', () => console.log('end', server.close().listening)));
