const Koa = require('koa');
const ask = require('../ask');
const app = new Koa();
for (const name of ['outer', 'inner']) {
  app.use(async (ctx, next) => {
    console.log(name, 'in');
    await next();
    console.log(name, 'out');
  });
}
app.use(async (ctx) => {
  let text = '';
  for await (const chunk of ctx.req) text += chunk;
  ctx.body = { path: ctx.path, tag: ctx.query.tag, body: JSON.parse(text) };
});
const server = app.listen(0, '127.0.0.1', async () => {
  await ask(server, '/items?tag=new', '{"name":"lamp"}');
  server.close(() => console.log('closed'));
});
