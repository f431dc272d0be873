const dns = require('dns');

dns.lookup('localhost', 4, (...args) => {
  console.log('name', ...args);
  setImmediate(() => console.log('immediate'));
  dns.lookup('::1', { all: true }, (...args) => console.log('address', ...args));
  dns.promises.lookup('127.0.0.1').then(console.log);
});
dns.lookup('127.0.0.1', (...args) => console.log('address', ...args));
process.nextTick(() => console.log('tick'));
