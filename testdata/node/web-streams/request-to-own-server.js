// A stream as the body of a request is sent in chunks, as it gives them.
const http = require('http');

let now = 0;
let until = 0;
const count = () => ++now < until && queueMicrotask(count);
function log(...values) {
  console.log(now, ...values);
  if (now >= until) queueMicrotask(count);
  until = now + 30;
}

let onData;
const server = http.createServer((request, response) => {
  console.log(request.method, request.headers['transfer-encoding'], request.headers['content-length']);
  request.on('data', (chunk) => {
    console.log('server gets', `${chunk}`);
    onData?.();
  });
  request.on('end', () => response.end('thanks'));
});

server.listen(0, async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  async function post(body) {
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    [now, until] = [0, 0];
    log('fetch');
    console.log(await (await fetch(url, { method: 'POST', body: body(), duplex: 'half' })).text());
  }
  const fromParts = (parts, wait) =>
    new ReadableStream(
      {
        pull(controller) {
          log('pull');
          if (parts.length === 0) controller.close();
          else controller.enqueue(new TextEncoder().encode(parts.shift()));
          return wait?.();
        },
      },
      { highWaterMark: 0 },
    );
  await post(() => 'to open the connection');
  await post(() => fromParts(['a', 'b', 'c']));
  await post(() => fromParts([]));
  await post(() => fromParts(['slow', 'ly'], () => new Promise((resolve) => (onData = resolve))));
  await post(async function* () {
    log('generator');
    yield 'text';
  });

  const request = new Request(url, { method: 'PUT', body: 'kept whole' });
  const copy = new Request(request.clone());
  console.log(await (await fetch(request)).text(), await (await fetch(copy)).text(), request.bodyUsed);
  server.close();
});
