const app = require('fastify')();
const ask = require('../ask');
for (const hook of ['onRequest', 'preParsing', 'preValidation', 'preHandler', 'onSend', 'onResponse']) {
  app.addHook(hook, async () => console.log(hook));
}
app.post('/items/:id', async (request) => ({ id: request.params.id, body: request.body }));
(async () => {
  await app.listen({ port: 0, host: '127.0.0.1' });
  await ask(app.server, '/items/7', '{"name":"lamp"}');
  await app.close();
  console.log('closed');
})();
