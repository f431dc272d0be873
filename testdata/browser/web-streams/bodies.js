// Bodies as streams, and streams as bodies, with the microtask of each event.
let now = 0;
const count = () => ++now < 40 && queueMicrotask(count);
const log = (...values) => console.log(`${now} ${values.join(' ')}`);

async function read(stream) {
  const reader = stream.getReader();
  reader.closed.then(() => log('closed'));
  for (let result; !(result = await reader.read()).done; ) log(result.value.length, 'bytes');
}

function pulled(chunks) {
  function pull(controller) {
    log('pull');
    if (chunks-- > 0) controller.enqueue(new Uint8Array([104, 105]));
    else controller.close();
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

const post = (body, options) => new Request('http://localhost/', { method: 'POST', body, ...options });

const uses = {
  text: () => read(new Response('abc').body),
  empty: () => read(new Response('').body),
  async late() {
    const response = new Response('abc');
    await null;
    await read(response.body);
  },
  request: () => read(post('abc').body),
  byob: async () => (await new Response('abc').body.getReader({ mode: 'byob' }).read(new Uint8Array(2))).value,
  stream: () => new Response(pulled(2)).text(),
  streamedRequest: () => post(pulled(1), { duplex: 'half' }).text(),
  withoutDuplex: async () => post(pulled(1)),
  notBytes: () => new Response(new ReadableStream({ start: (c) => c.enqueue('x') })).text(),
  failing: () => new Response(new ReadableStream({ pull: (c) => c.error(new Error('mine')) })).text(),
  touched(response = new Response('abc')) {
    log(response.body.locked);
    return response.text().then((text) => [text, response.body.locked, response.bodyUsed]);
  },
  locked(response = new Response('abc')) {
    response.body.getReader();
    return response.text();
  },
  async cancelled(response = new Response('abc')) {
    await response.body.cancel();
    return new Response(response.body);
  },
};

(async () => {
  for (const [name, use] of Object.entries(uses)) {
    await new Promise((resolve) => setTimeout(resolve));
    now = 0;
    queueMicrotask(count);
    await use().then(
      (value) => log(name, 'gives', value),
      (error) => log(name, 'rejects', error.message),
    );
  }
})();
