// The fast request is due after 50 ms, and waits until the slow handler has returned.
const http = require('node:http');
const start = Date.now();
const get = (path, done) => http.get({ host: '127.0.0.1', port: server.address().port, path }, (r) => r.resume().on('end', done));
const server = http.createServer((req, res) => {
  console.log('handling', req.url);
  if (req.url === '/slow') {
    setTimeout(() => get('/fast', () => { console.log('fast was late:', Date.now() - start >= 200); server.close(); }), 50);
    for (const end = Date.now() + 200; Date.now() < end; );
  }
  res.end();
}).listen(0, () => get('/slow', () => {}));
