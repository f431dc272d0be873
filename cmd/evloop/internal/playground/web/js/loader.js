// A worker that downloads and compiles one module. It gets an address, and posts { received } and then { module } or { error }.
import { unpack } from './unpack.js';

async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      postMessage({ received: (received += chunk.length) });
      out.enqueue(chunk);
    },
  });
  const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(unpack(await new Response(unzipped).arrayBuffer()));
}

onmessage = ({ data }) =>
  load(data).then(
    (module) => postMessage({ module }),
    (error) => postMessage({ error: error.message }),
  );
