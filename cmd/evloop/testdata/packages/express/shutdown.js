const express = require('express');
const ask = require('../ask');
const app = express();
app.get('/slow', (req, res) => {
  server.close(() => console.log('closed'));
  console.log('closing');
  setTimeout(() => res.set('Connection', 'close').type('text').send('done'), 100);
});
const server = app.listen(0, '127.0.0.1', () => ask(server, '/slow'));
process.on('exit', () => console.log('exit'));
