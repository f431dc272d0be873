// Errors that are thrown, rejected and raised by middleware, and a route that is missing.
const { serve } = require('@hono/node-server');
const { Hono } = require('hono');
const { bodyLimit } = require('hono/body-limit');
const { HTTPException } = require('hono/http-exception');
const { timeout } = require('hono/timeout');

const app = new Hono();

app.use(async (c, next) => {
  await next();
  console.log('middleware sees', c.res.status, c.error?.name);
});
app.get('/throws', () => {
  throw new RangeError('out of range');
});
app.get('/rejects', async () => {
  await new Promise((resolve) => setImmediate(resolve));
  throw new HTTPException(403, { message: 'not yours' });
});
app.get('/slow', timeout(20), () => new Promise(() => {}));
app.post('/json', bodyLimit({ maxSize: 16 }), async (c) => c.json(await c.req.json()));
app.notFound((c) => c.json({ missing: c.req.path }, 404));
app.onError((error, c) => {
  console.log('onError', error.name);
  return error instanceof HTTPException ? error.getResponse() : c.json({ error: error.name }, 500);
});

const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' }, async ({ port }) => {
  async function ask(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, body && { method: 'POST', body });
    console.log(path, response.status, await response.text());
  }
  for (const path of ['/throws', '/rejects', '/slow', '/nowhere']) await ask(path);
  for (const body of ['{"a":1}', '{broken', JSON.stringify({ long: 'x'.repeat(20) })]) await ask('/json', body);
  server.close(() => console.log('closed'));
});
