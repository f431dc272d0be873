const Koa = require('koa');
const ask = require('../ask');
const app = new Koa();
app.on('error', (error) => console.log('error event:', error.message));
app.use(async (ctx) => {
  if (ctx.path === '/denied') ctx.throw(403, 'not for you');
  if (ctx.path === '/broken') await Promise.reject(new Error('broken'));
});
const server = app.listen(0, '127.0.0.1', async () => {
  for (const path of ['/denied', '/broken', '/nowhere']) await ask(server, path);
  server.close();
});
