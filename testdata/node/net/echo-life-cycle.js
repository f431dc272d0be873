// The events of both ends of a connection, from connect to close.
const net = require('node:net');
const spy = (who, socket) => ['connect', 'data', 'end', 'finish', 'close'].forEach((name) => socket.on(name, (x) => console.log(who, name, String(x))));
const server = net.createServer((socket) => { spy('server', socket); socket.pipe(socket); server.close(() => console.log('closed')); });
server.listen(0, '127.0.0.1', () => spy('client', net.connect(server.address().port, '127.0.0.1').end('hello')));
