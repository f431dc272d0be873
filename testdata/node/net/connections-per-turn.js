// Node 18 accepts every waiting connection in one poll phase, and later versions one in each.
const net = require('node:net');
let count = 0;
const server = net.createServer((socket) => {
  console.log('connection', ++count);
  setImmediate(() => console.log('immediate'));
  socket.end('hi');
  if (count === 3) server.close();
}).listen(0, '127.0.0.1', () => {
  for (const i of [1, 2, 3]) net.connect(server.address().port, '127.0.0.1', () => console.log('connect', i)).on('data', () => console.log('data', i)).on('close', () => console.log('close', i));
});
