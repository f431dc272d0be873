const app = require('fastify')();
const ask = require('../ask');
const schema = { body: { type: 'object', required: ['name'], properties: { name: { type: 'string' } } } };
app.post('/checked', { schema }, async () => 'fine');
app.get('/throws', async () => { throw new Error('broken'); });
app.addHook('onError', async (request, reply, error) => console.log('onError', error.code ?? error.message));
(async () => {
  await app.listen({ port: 0, host: '127.0.0.1' });
  await ask(app.server, '/checked', '{}');
  await ask(app.server, '/throws');
  await ask(app.server, '/nowhere');
  await app.close();
})();
