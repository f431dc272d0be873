// The body of a response from the snippet's own server comes in the chunks that were written.
const http = require('http');

let now = 0;
let until = 0;
const count = () => ++now < until && queueMicrotask(count);
function log(...values) {
  console.log(now, ...values);
  if (now >= until) queueMicrotask(count);
  until = now + 20;
}
const text = (bytes) => bytes && Buffer.from(bytes).toString();

let open;
const server = http.createServer((request, response) => {
  open = response;
  if (request.url === '/whole') response.end('all at once');
  else if (request.url === '/empty') response.end();
  else if (request.url === '/none') response.writeHead(204).end();
  else response.write('one');
});

async function read(body, onChunk) {
  const reader = body.getReader();
  reader.closed.then(() => log('closed'));
  for (let result; !result?.done; onChunk?.(result)) {
    result = await reader.read();
    log(result.done, text(result.value));
  }
}

server.listen(0, async () => {
  async function get(path) {
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`);
    [now, until] = [0, 0];
    log(path, response.body?.locked);
    return response;
  }
  await read((await get('/whole')).body);
  await read((await get('/empty')).body);
  log(await (await get('/none')).text());

  const rest = ['two', 'three'];
  const next = () => (rest.length > 0 ? open.write(rest.shift()) : open.end());
  await read((await get('/parts')).body, ({ done }) => done || setImmediate(next));

  for await (const part of (await get('/whole')).body.pipeThrough(new TextDecoderStream())) log(part);

  const original = await get('/whole');
  await Promise.all([original.clone(), original].map(async (each) => log(await each.text())));

  const touched = await get('/whole');
  console.log(await touched.text(), touched.body.locked, touched.bodyUsed);
  server.close();
});
