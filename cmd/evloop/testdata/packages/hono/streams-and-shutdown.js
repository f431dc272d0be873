// Streamed responses, and a shutdown that waits for the last of them.
const { serve } = require('@hono/node-server');
const { Hono } = require('hono');
const { streamSSE, streamText } = require('hono/streaming');

const app = new Hono();
let acknowledge;
const acknowledged = () => new Promise((resolve) => (acknowledge = resolve));

app.get('/text', (c) =>
  streamText(c, async (stream) => {
    await stream.writeln('first line');
    await stream.write('second line');
  }),
);
app.post('/echo', (c) => c.body(c.req.raw.body.pipeThrough(new TransformStream())));
app.get('/events', (c) =>
  streamSSE(c, async (stream) => {
    for (const id of ['1', '2', '3']) {
      await Promise.all([acknowledged(), stream.writeSSE({ id, data: `event ${id}` })]);
      if (id === '1') server.close(() => console.log('closed'));
    }
    console.log('handler ends');
  }),
);

const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' }, async ({ port }) => {
  const ask = (path, init) => fetch(`http://127.0.0.1:${port}${path}`, init);
  console.log(await (await app.request('/text')).text());
  console.log(await (await ask('/text')).text());
  console.log(await (await ask('/echo', { method: 'POST', body: 'there and back' })).text());
  const events = await ask('/events');
  for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
    console.log(JSON.stringify(text), 'listening:', server.listening);
    acknowledge();
  }
  console.log('no more events');
  server.closeAllConnections();
});
