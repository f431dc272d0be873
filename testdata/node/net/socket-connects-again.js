const net = require('net');

const server = net.createServer((socket) => socket.once('data', (data) => socket.end(`got ${data}`)));
const client = new net.Socket();
let [port, attempts] = [0, 0];

function connect() {
  attempts++;
  client.connect(port, '127.0.0.1', () => console.log('callback of attempt', attempts));
  console.log('connecting', client.destroyed, client.readyState, client.bytesRead);
}

client.on('connect', () => client.write(`attempt ${attempts}`));
for (const event of ['data', 'end', 'finish']) client.on(event, (data = '') => console.log(event, `${data}`));
client.on('error', (error) => console.log(error.code));
client.on('close', (hadError) => {
  console.log('close', hadError);
  if (attempts === 2) server.listen(port, '127.0.0.1', connect);
  else if (attempts < 5) connect();
  else server.close();
});

server.listen(0, '127.0.0.1', () => {
  ({ port } = server.address());
  server.close(connect);
});
