const server = require('http').createServer();

server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close(async () => {
    await fetch(`http://127.0.0.1:${port}`).catch(({ message, cause }) => console.log(message, cause.code));
  });
});
