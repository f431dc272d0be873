const express = require('express');
const ask = require('../ask');
const app = express();
app.use(express.json());
app.use((req, res, next) => {
  console.log('before', req.method, req.url);
  res.on('finish', () => console.log('finish'));
  next();
  console.log('after');
});
app.post('/items/:id', async (req, res) => {
  await null;
  res.status(201).json({ id: req.params.id, body: req.body, tag: req.query.tag });
});
const server = app.listen(0, '127.0.0.1', async () => {
  await ask(server, '/items/7?tag=new', '{"name":"lamp"}');
  server.close(() => console.log('closed'));
});
