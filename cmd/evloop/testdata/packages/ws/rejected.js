const { WebSocketServer, WebSocket } = require('ws');
const verifyClient = (info, done) => setImmediate(done, false, 401, 'Unauthorized');
const server = new WebSocketServer({ port: 0, host: '127.0.0.1', verifyClient }, () => {
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  client.on('error', (error) => console.log(error.message));
  client.on('close', (code) => {
    console.log('client closes with', code);
    server.close(() => console.log('closed'));
  });
});
