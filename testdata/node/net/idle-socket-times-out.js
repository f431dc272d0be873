// A timeout is only an event: the socket stays open until it is ended.
const net = require('node:net');
const server = net.createServer((socket) => socket.setTimeout(30, () => { console.log('timeout', socket.readyState); socket.end('bye'); server.close(); }));
server.listen(0, () => net.connect(server.address().port, '127.0.0.1').on('data', (d) => console.log(`${d}`)).on('close', () => console.log('close')));
