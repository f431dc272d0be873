// A port that is taken is an error event, from a tick.
const net = require('node:net');
const first = net.createServer().listen(0, () => {
  net.createServer().listen(first.address().port).on('error', (e) => console.log(e.code, e.address)), first.close();
  setImmediate(() => console.log('immediate'));
});
