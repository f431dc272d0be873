const express = require('express');

const app = express();
app.get('/seats/:row', (req, res) => res.json({ row: req.params.row, free: 3 }));
const server = app.listen(0, '127.0.0.1', async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/seats/7`);
  console.log(response.status, await response.text());
  server.close();
});
