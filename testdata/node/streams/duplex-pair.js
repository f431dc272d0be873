const { duplexPair } = require('stream');

function watch(pair) {
  for (const [i, side] of pair.entries()) {
    for (const event of ['data', 'end', 'finish', 'error', 'close']) {
      side.on(event, (value) => console.log(i, event, `${value}`));
    }
  }
  return pair;
}

if (duplexPair) {
  const [client, server] = watch(duplexPair());
  server.once('data', () => server.end('pong'));
  client.write('ping', () => console.log('written'));
  client.end();
  setImmediate(() => watch(duplexPair())[0].destroy());
  setImmediate(() => watch(duplexPair())[0].destroy(new Error('broken')));
}
console.log('script');
