// A refusal arrives in the poll phase, after the lookup of localhost.
const net = require('node:net');
const server = net.createServer().listen(0, () => {
  const { port } = server.address();
  server.close();
  net.connect(port).on('lookup', (_, ip) => console.log(ip)).on('error', (e) => console.log(e.code, e.syscall)).on('close', console.log);
});
