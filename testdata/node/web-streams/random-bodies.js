// Scenes about bodies from scripts/web-streams/scenes.js, each with its seed.
const { at, attempt, log, play, wait } = (function prelude() {
  let [events, now, until] = [[], 0, 0];
  const count = () => ++now < until && queueMicrotask(count);
  function show(value) {
    if (value instanceof Error) return `${value.name}(${value.message.split('\n')[0]})`;
    if (ArrayBuffer.isView(value)) return `<${[...value]}>`;
    if (Object(value) !== value) return String(value);
    return `{${Object.entries(value).map(([key, each]) => `${key}:${show(each)}`)}}`;
  }
  function log(...values) {
    events.push(`${now}:${values.map(show).join(' ')}`);
    if (now >= until) queueMicrotask(count);
    until = now + 25;
  }
  function attempt(name, action) {
    try {
      const result = action();
      if (!(result instanceof Promise)) return log(name, result);
      return result.then(
        (value) => log(name, 'gives', value),
        (error) => log(name, 'rejects', error),
      );
    } catch (error) {
      return log(name, 'throws', error);
    }
  }
  const at = (ticks, action) => (ticks === 0 ? action() : queueMicrotask(() => at(ticks - 1, action)));
  const wait = (ticks) => new Promise((resolve) => at(ticks, resolve));
  const pause = () => new Promise((resolve) => (globalThis.process ? setImmediate(() => setImmediate(resolve)) : setTimeout(resolve)));
  globalThis.process?.on('unhandledRejection', (error) => log('unhandled', error));
  globalThis.process?.on('uncaughtException', (error) => log('uncaught', error));
  async function play(scenes) {
    await pause();
    for (const [seed, scene] of scenes) {
      [events, now, until] = [[], 0, 0];
      log('begin');
      scene();
      for (let seen = -1; seen < events.length; await pause(), await pause()) seen = events.length;
      console.log(seed, events.join(' | '));
    }
    console.log('END');
  }
  return { at, attempt, log, play, wait };
})();
play([
[1, () => {
const response1 = new Response(new Uint8Array(2));
at(3, () => attempt('a6', () => { let w2c;
const w2 = new WritableStream({ async start(c) { log('w2.start', ''); w2c = c;  return wait(1).then(() => { throw 'start fails'; }); },
  async write(chunk) { log('w2.write', chunk);  return wait(1); },
  close() { log('w2.close', '');  return wait(2); },
  abort(reason) { log('w2.abort', reason);  return wait(0); }, }, undefined);
const s3 = new AbortController();
at(0, () => attempt('a4', () => s3.abort('aborted')));
at(0, () => attempt('a5', () => response1.body.pipeTo(w2, { preventAbort: true, signal: s3.signal }))); }));
at(0, () => attempt('a7', () => response1.bodyUsed));
}],
[2, () => {
const response1 = new Response(new Uint8Array(2));
at(24, () => attempt('a2', () => response1.text()));
at(3, () => attempt('a3', () => response1.bodyUsed));
}],
[3, () => {
const response1 = new Response('abc');
at(0, () => attempt('a8', () => { const t3 = new TransformStream({
  transform(chunk, c) { log('t3.transform', chunk); c.enqueue(chunk);  },
  async flush(c) { log('t3.flush', '');  return wait(1); },
   }, { highWaterMark: 0 }, { highWaterMark: 0 });
const r2 = response1.body.pipeThrough(t3, {  });
const reader4 = r2.getReader();
at(1, () => attempt('a5', () => (async () => { for (let r; !(r = await reader4.read()).done; ) log('reader4', r.value); })()));
at(0, () => attempt('a6', () => reader4.closed));
at(3, () => attempt('a7', () => reader4.cancel('enough'))); }));
at(0, () => attempt('a9', () => response1.bodyUsed));
}],
[4, () => {
const response1 = new Response(globalThis.process ? new Blob(['', 'de']) : '');
const clone2 = globalThis.process ? response1.clone() : new Response('x');
at(0, () => attempt('a3', () => clone2.text()));
at(0, () => attempt('a9', () => { const reader4 = response1.body.getReader();
at(0, () => attempt('a5', () => reader4.read()));
at(0, () => attempt('a6', () => reader4.read()));
at(1, () => attempt('a7', () => reader4.read()));
at(0, () => attempt('a8', () => reader4.closed)); }));
at(16, () => attempt('a10', () => response1.bodyUsed));
}],
[5, () => {
const response1 = new Response(globalThis.process ? new Blob([new Uint8Array(2), 'de']) : new Uint8Array(2));
at(0, () => attempt('a4', () => { const reader2 = response1.body.getReader();
at(27, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })())); }));
at(0, () => attempt('a5', () => response1.bodyUsed));
}],
[6, () => {
const response1 = new Response('abc');
at(0, () => attempt('a4', () => { let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;  return wait(4); },
  write(chunk) { log('w2.write', chunk);   },
  abort(reason) { log('w2.abort', reason);  return wait(2); }, }, { highWaterMark: 0 });
at(0, () => attempt('a3', () => response1.body.pipeTo(w2, {  }))); }));
at(0, () => attempt('a5', () => response1.bodyUsed));
}],
[7, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);   },
  pull(c) { log('r1.pull', ''); if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); } return wait(2); },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 0 });
const response2 = new Response(r1.pipeThrough(new TextEncoderStream()));
const clone3 = globalThis.process ? response2.clone() : new Response('x');
at(0, () => attempt('a8', () => { let w4c;
const w4 = new WritableStream({ start(c) { log('w4.start', ''); w4c = c; c.signal.onabort = () => log('w4 signal');  },
  write(chunk) { log('w4.write', chunk);   },
  abort(reason) { log('w4.abort', reason);   }, }, { highWaterMark: 0 });
const s5 = new AbortController();
at(10, () => attempt('a6', () => s5.abort('aborted')));
at(4, () => attempt('a7', () => clone3.body.pipeTo(w4, { preventAbort: true,preventCancel: true, signal: s5.signal }))); }));
at(9, () => attempt('a15', () => { const i9 = response2.body.values();
at(0, () => attempt('a10', () => i9.next()));
at(0, () => attempt('a11', () => i9.next()));
at(19, () => attempt('a12', () => i9.return('left')));
at(0, () => attempt('a13', () => i9.next()));
at(9, () => attempt('a14', () => i9.next())); }));
at(0, () => attempt('a16', () => response2.bodyUsed));
at(0, () => attempt('a17', () => r1c.error('r1 fails')));
}],
[8, () => {
const response1 = new Response('abc');
at(20, () => attempt('a6', () => { const t3 = new TransformStream({
  flush(c) { log('t3.flush', ''); c.enqueue('last'); return wait(2); },
   }, { highWaterMark: 2 }, { highWaterMark: 0 });
const r2 = response1.body.pipeThrough(t3, { preventCancel: true, });
let w4c;
const w4 = new WritableStream({ async start(c) { log('w4.start', ''); w4c = c;   },
  async write(chunk) { log('w4.write', chunk);   },
   }, { highWaterMark: 4 });
at(7, () => attempt('a5', () => r2.pipeTo(w4, {  }))); }));
at(2, () => attempt('a7', () => response1.bodyUsed));
}],
[9, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8]));   },
  pull(c) { log('r1.pull', ''); at(2, () => attempt('push', () => { if (r1n >= 4) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); } })); return wait(3); },
  async cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 4 });
const response2 = new Response(r1);
const clone3 = globalThis.process ? response2.clone() : new Response('x');
at(2, () => attempt('a4', () => clone3.text()));
at(1, () => attempt('a9', () => { const i5 = response2.body.values({ preventCancel: true });
at(25, () => attempt('a6', () => i5.next()));
at(0, () => attempt('a7', () => i5.next()));
at(0, () => attempt('a8', () => i5.next())); }));
at(0, () => attempt('a10', () => response2.bodyUsed));
at(0, () => attempt('a11', () => r1c.close()));
}],
[10, () => {
const response1 = new Response(new Uint8Array(2));
const clone2 = globalThis.process ? response1.clone() : new Response('x');
at(21, () => attempt('a6', () => { const reader3 = clone2.body.getReader();
at(3, () => attempt('a4', () => (async () => { for (let r; !(r = await reader3.read()).done; ) log('reader3', r.value); })()));
at(0, () => attempt('a5', () => reader3.closed)); }));
at(0, () => attempt('a7', () => response1.text()));
at(0, () => attempt('a8', () => response1.bodyUsed));
}],
[11, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes', autoAllocateChunkSize: 4,
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));   },
  pull(c) { log('r1.pull', ''); at(3, () => attempt('push', () => { if (r1n >= 1) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); } }));  },
  async cancel(reason) { log('r1.cancel', reason);  return wait(4); }, }, undefined);
const response2 = new Response(r1);
at(0, () => attempt('a4', () => { at(0, () => attempt('a3', () => (async () => { for await (const v of response2.body.values({ preventCancel: true })) { log('value', v);  } })())); }));
at(0, () => attempt('a5', () => response2.bodyUsed));
at(0, () => attempt('a6', () => r1c.close()));
at(0, () => attempt('a7', () => r1c.enqueue(new Uint8Array([++r1n, 7, 8]))));
}],
[12, () => {
const response1 = new Response((async function* () { yield 'a'; yield 'abc'; })());
const clone2 = globalThis.process ? response1.clone() : new Response('x');
at(0, () => attempt('a3', () => clone2.text()));
at(0, () => attempt('a8', () => { const t5 = new TransformStream({
  transform(chunk, c) { log('t5.transform', chunk); c.enqueue(chunk);c.enqueue(chunk); return wait(4); },
  flush(c) { log('t5.flush', '');   },
   }, { highWaterMark: 0 }, undefined);
const r4 = response1.body.pipeThrough(t5, {  });
const i6 = r4.values({ preventCancel: true });
at(0, () => attempt('a7', () => i6.next())); }));
at(0, () => attempt('a9', () => response1.bodyUsed));
}],
[14, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c;   return wait(2); },
   }, { highWaterMark: 0 });
const response2 = new Response(r1.pipeThrough(new TextEncoderStream()));
const clone3 = globalThis.process ? response2.clone() : new Response('x');
at(8, () => attempt('a4', () => clone3.text()));
at(0, () => attempt('a7', () => { let w5c;
const w5 = new WritableStream({ start(c) { log('w5.start', ''); w5c = c;  return wait(2); },
  async write(chunk) { log('w5.write', chunk);   },
   }, undefined);
at(18, () => attempt('a6', () => response2.body.pipeTo(w5, { preventCancel: true, }))); }));
at(27, () => attempt('a8', () => response2.bodyUsed));
at(1, () => attempt('a9', () => r1c.error('r1 fails')));
}],
[15, () => {
const response1 = new Response((async function* () { yield 'a'; yield 'abc'; })());
at(0, () => attempt('a2', () => response1.text()));
at(10, () => attempt('a3', () => response1.bodyUsed));
}],
[16, () => {
const response1 = new Response(globalThis.process ? new Blob(['abc', 'de']) : 'abc');
at(3, () => attempt('a2', () => response1.text()));
at(0, () => attempt('a3', () => response1.bodyUsed));
}],
[17, () => {
const response1 = new Response((async function* () { yield 'a'; yield 'abc'; })());
at(3, () => attempt('a3', () => { at(20, () => attempt('a2', () => (async () => { for await (const v of response1.body.values()) { log('value', v);  } })())); }));
at(0, () => attempt('a4', () => response1.bodyUsed));
}],
[18, () => {
const response1 = new Response((async function* () { yield 'a'; yield new Uint8Array(2); })());
at(1, () => attempt('a8', () => { const t3 = new TransformStream({ start(c) { log('t3.start', ''); c.enqueue('first');  },
  transform(chunk, c) { log('t3.transform', chunk); c.enqueue(chunk);  },
  flush(c) { log('t3.flush', '');   },
   }, { highWaterMark: 1 }, undefined);
const r2 = response1.body.pipeThrough(t3, {  });
let w4c;
const w4 = new WritableStream({ start(c) { log('w4.start', ''); w4c = c; c.signal.onabort = () => log('w4 signal');  },
  write(chunk) { log('w4.write', chunk);  return wait(1).then(() => { throw 'write fails'; }); },
  async close() { log('w4.close', '');  return wait(0); },
   }, undefined);
const s5 = new AbortController();
at(6, () => attempt('a6', () => s5.abort('aborted')));
at(6, () => attempt('a7', () => r2.pipeTo(w4, {  signal: s5.signal }))); }));
at(2, () => attempt('a9', () => response1.bodyUsed));
}],
[19, () => {
const response1 = new Response((async function* () { yield 'a'; yield 'abc'; })());
const clone2 = globalThis.process ? response1.clone() : new Response('x');
at(0, () => attempt('a5', () => { let w3c;
const w3 = new WritableStream({ async start(c) { log('w3.start', ''); w3c = c;  return wait(1).then(() => { throw 'start fails'; }); },
  write(chunk) { log('w3.write', chunk);   },
  close() { log('w3.close', '');   },
   }, undefined);
at(0, () => attempt('a4', () => clone2.body.pipeTo(w3, {  }))); }));
at(16, () => attempt('a8', () => { let w6c;
const w6 = new WritableStream({ start(c) { log('w6.start', ''); w6c = c;   },
  write(chunk) { log('w6.write', chunk);  return wait(4); },
  close() { log('w6.close', '');   },
   }, { highWaterMark: 4 });
at(9, () => attempt('a7', () => response1.body.pipeTo(w6, { preventAbort: true, }))); }));
at(8, () => attempt('a9', () => response1.bodyUsed));
}],
[20, () => {
const response1 = new Response(globalThis.process ? new Blob(['', '']) : '');
at(0, () => attempt('a2', () => response1.text()));
at(0, () => attempt('a3', () => response1.bodyUsed));
}],
[21, () => {
const response1 = new Response('');
const clone2 = globalThis.process ? response1.clone() : new Response('x');
at(11, () => attempt('a9', () => { const b3 = clone2.body.tee();
const reader4 = b3[0].getReader();
at(11, () => attempt('a5', () => (async () => { for (let r; !(r = await reader4.read()).done; ) log('reader4', r.value); })()));
at(0, () => attempt('a6', () => reader4.closed));
let w7c;
const w7 = new WritableStream({ start(c) { log('w7.start', ''); w7c = c;   },
  close() { log('w7.close', '');   },
  abort(reason) { log('w7.abort', reason);  return wait(3); }, }, { highWaterMark: 0 });
at(0, () => attempt('a8', () => b3[1].pipeTo(w7, {  }))); }));
at(0, () => attempt('a10', () => response1.text()));
at(0, () => attempt('a11', () => response1.bodyUsed));
at(0, () => attempt('a12', () => w7c.error('w7 fails')));
}],
[22, () => {
const response1 = new Response((async function* () { yield 'a'; yield ''; })());
at(1, () => attempt('a11', () => { const b2 = response1.body.tee();
let w3c;
const w3 = new WritableStream({ start(c) { log('w3.start', ''); w3c = c;   },
  close() { log('w3.close', '');   },
   }, { highWaterMark: 4 });
const s4 = new AbortController();
at(19, () => attempt('a5', () => s4.abort('aborted')));
at(1, () => attempt('a6', () => b2[0].pipeTo(w3, {  signal: s4.signal })));
const i7 = b2[1].values();
at(1, () => attempt('a8', () => i7.return('left')));
at(10, () => attempt('a9', () => i7.return('left')));
at(0, () => attempt('a10', () => i7.next())); }));
at(16, () => attempt('a12', () => response1.bodyUsed));
}],
[23, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8]));   },
  pull(c) { log('r1.pull', ''); at(0, () => attempt('push', () => { if (r1n >= 1) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); } }));  },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 1 });
const response2 = new Response(r1);
const clone3 = globalThis.process ? response2.clone() : new Response('x');
at(0, () => attempt('a14', () => { const b4 = clone3.body.tee();
const reader5 = b4[0].getReader();
at(1, () => attempt('a6', () => reader5.read()));
at(1, () => attempt('a7', () => reader5.read()));
at(24, () => attempt('a8', () => reader5.read()));
at(4, () => attempt('a9', () => reader5.closed));
at(3, () => attempt('a10', () => reader5.cancel('enough')));
const i11 = b4[1].values();
at(0, () => attempt('a12', () => i11.next()));
at(0, () => attempt('a13', () => i11.next())); }));
at(0, () => attempt('a19', () => { const t16 = new TransformStream({
  transform(chunk, c) { log('t16.transform', chunk); c.error('stops');  },
  cancel(reason) { log('t16.cancel', reason);   }, }, { highWaterMark: 1 }, undefined);
const r15 = response2.body.pipeThrough(t16, {  });
const reader17 = r15.getReader();
at(0, () => attempt('a18', () => (async () => { for (let r; !(r = await reader17.read()).done; ) log('reader17', r.value); })())); }));
at(13, () => attempt('a20', () => response2.bodyUsed));
at(0, () => attempt('a21', () => r1c.desiredSize));
}],
[24, () => {
const response1 = new Response(new Uint8Array(2));
const clone2 = globalThis.process ? response1.clone() : new Response('x');
at(7, () => attempt('a3', () => clone2.text()));
at(0, () => attempt('a8', () => { let w4c;
const w4 = new WritableStream({ start(c) { log('w4.start', ''); w4c = c;  return wait(2); },
  write(chunk) { log('w4.write', chunk);   },
  close() { log('w4.close', '');  return wait(0); },
  abort(reason) { log('w4.abort', reason);  return wait(2); }, }, { highWaterMark: 4 });
const s5 = new AbortController();
at(0, () => attempt('a6', () => s5.abort('aborted')));
at(0, () => attempt('a7', () => response1.body.pipeTo(w4, {  signal: s5.signal }))); }));
at(0, () => attempt('a9', () => response1.bodyUsed));
at(0, () => attempt('a10', () => w4c.error('w4 fails')));
}],
[25, () => {
const response1 = new Response((async function* () { yield 'a'; yield ''; })());
at(0, () => attempt('a6', () => { let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  close() { log('w2.close', '');   },
  abort(reason) { log('w2.abort', reason);   }, }, { highWaterMark: 4 });
const s3 = new AbortController();
at(0, () => attempt('a4', () => s3.abort('aborted')));
at(25, () => attempt('a5', () => response1.body.pipeTo(w2, { preventAbort: true,preventClose: true, signal: s3.signal }))); }));
at(3, () => attempt('a7', () => response1.bodyUsed));
}]
]);
