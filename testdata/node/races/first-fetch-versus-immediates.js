// Up to Node 22 the first request waits for a parser that V8 compiles in the background.
let turns = 0;
const count = () => ++turns < 3 && setImmediate(count);
const server = require('node:http').createServer((req, res) => {
  console.log('request in turn', turns);
  res.end();
}).listen(0, '127.0.0.1', async () => {
  setImmediate(count);
  await fetch(`http://127.0.0.1:${server.address().port}/`);
  server.close();
  server.closeAllConnections();
});
