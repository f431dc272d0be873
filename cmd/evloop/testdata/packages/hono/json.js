// JSON in and out, through middleware that wraps the handler.
const { serve } = require('@hono/node-server');
const { Hono } = require('hono');
const { cors } = require('hono/cors');

const app = new Hono();
const books = [{ id: 1, title: 'Dune' }];

app.use(cors());
app.use(async (c, next) => {
  console.log('before', c.req.method, c.req.path);
  await next();
  c.header('x-books', `${books.length}`);
  console.log('after', c.res.status);
});
app.get('/books/:id', (c) => c.json({ ...books[c.req.param('id') - 1], fields: c.req.query('fields') }));
app.post('/books', async (c) => {
  process.nextTick(() => console.log('tick in the handler'));
  const book = { id: books.length + 1, ...(await c.req.json()) };
  books.push(book);
  console.log('stored', book);
  return c.json(book, 201);
});
app.put('/raw', async (c) => c.text((await c.req.raw.text()).toUpperCase()));

const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' }, async ({ port }) => {
  async function ask(path, init) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, init);
    const { status, headers } = response;
    console.log(status, headers.get('content-type'), headers.get('x-books'), await response.text());
  }
  await ask('/books', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"title":"Emma"}' });
  await ask('/books/2?fields=all');
  await ask('/raw', { method: 'PUT', body: 'quiet' });
  await ask('/books', { method: 'OPTIONS' });
  server.close(() => console.log('closed'));
});
