const Koa = require('koa');
const { Readable } = require('node:stream');
const ask = require('../ask');
const app = new Koa();
app.use((ctx) => {
  ctx.type = 'text';
  ctx.body = Readable.from(['one ', 'two']).on('end', () => console.log('body ends'));
});
const server = app.listen(0, '127.0.0.1', async () => {
  await ask(server, '/');
  server.close(() => console.log('closed'));
});
