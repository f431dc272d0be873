const express = require('express');
const ask = require('../ask');
const app = express();
const api = express.Router();
api.get('/throws', () => { throw new Error('at once'); });
api.get('/rejects', async () => { await new Promise(setImmediate); throw new Error('later'); });
api.post('/json', express.json(), (req, res) => res.send('never'));
app.use('/api', api);
app.use((error, req, res, next) => res.status(error.status ?? 500).json({ error: error.type ?? error.message }));
const server = app.listen(0, '127.0.0.1', async () => {
  await ask(server, '/api/throws');
  await ask(server, '/api/rejects');
  await ask(server, '/api/json', '{');
  await ask(server, '/nowhere');
  server.close();
});
