const { WebSocketServer, WebSocket } = require('ws');
const server = new WebSocketServer({ port: 0, host: '127.0.0.1' }, () => {
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  client.on('open', () => client.send(JSON.stringify({ say: 'hi' })));
  client.on('message', (data) => {
    console.log('client has', String(data));
    client.close(1000, 'bye');
  });
  client.on('close', (code) => {
    console.log('client closes with', code);
    server.close();
  });
});
server.on('connection', (socket) => socket.on('message', (data) => socket.send(`echo ${JSON.parse(data).say}`)));
