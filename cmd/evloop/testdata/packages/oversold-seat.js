const express = require('express');
const { readFile } = require('node:fs/promises');
const app = express();
let seats = 1;
app.post('/book', async (req, res) => {
  if (seats === 0) return res.sendStatus(409);
  await readFile(__filename);
  seats--;
  return res.sendStatus(200);
});
const server = app.listen(0, '127.0.0.1', async () => {
  const book = () => fetch(`http://127.0.0.1:${server.address().port}/book`, { method: 'POST' }).then((response) => response.text());
  const later = () => new Promise((resolve) => setTimeout(resolve, 100)).then(book); // evloop: takes 1ms..200ms
  await Promise.all([book(), later()]);
  console.log('seats left:', seats);
  server.close();
});
