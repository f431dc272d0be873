const { createServer } = require('node:http');
const { WebSocketServer, WebSocket } = require('ws');
const http = createServer().listen(0, '127.0.0.1', () => {
  const client = new WebSocket(`ws://127.0.0.1:${http.address().port}/live`);
  client.on('ping', (data) => console.log('ping', String(data)));
  client.on('message', (data, isBinary) => console.log([...data], isBinary));
  client.on('close', (code) => {
    console.log('client closes with', code);
    http.close();
  });
});
new WebSocketServer({ server: http }).on('connection', (socket, request) => {
  console.log('connection to', request.url);
  socket.send(Buffer.from([1, 2, 3]));
  socket.ping('alive?');
  socket.on('pong', () => socket.terminate());
});
