// Scenes about streams from scripts/web-streams/scenes.js, each with its seed.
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
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;   },
  async write(chunk) { log('w1.write', chunk);  return wait(1).then(() => { throw 'write fails'; }); },
  close() { log('w1.close', '');  return wait(4); },
  abort(reason) { log('w1.abort', reason);  return wait(2); }, }, undefined);
const writer2 = w1.getWriter();
at(26, () => attempt('a3', () => (async () => { for (const v of 'xyz') { await writer2.ready; await attempt(v, () => writer2.write(v)); } await writer2.close(); })()));
at(10, () => attempt('a4', () => writer2.close()));
at(1, () => attempt('a5', () => writer2.abort('dropped')));
}],
[2, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c;  c.close();  },
  async pull(c) { log('r1.pull', ''); at(0, () => attempt('push', () => { if (r1n >= 0) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); } }));  },
   }, undefined);
const reader2 = r1.getReader({ mode: 'byob' });
at(0, () => attempt('a3', () => reader2.read(new Uint8Array(3))));
at(0, () => attempt('a4', () => reader2.read(new Uint8Array(3), { min: 2 })));
at(10, () => attempt('a5', () => reader2.read(new Uint16Array(4))));
}],
[3, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes', autoAllocateChunkSize: 4,
  start(c) { log('r1.start', ''); r1c = c;    },
  pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); } return wait(1); },
   }, { highWaterMark: 0 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c; c.signal.onabort = () => log('w2 signal'); return wait(4); },
  close() { log('w2.close', '');   },
  abort(reason) { log('w2.abort', reason);   }, }, undefined);
at(6, () => attempt('a3', () => r1.pipeTo(w2, { preventAbort: true, })));
}],
[4, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;  return wait(4); },
  async write(chunk) { log('w1.write', chunk);   },
   }, undefined);
const writer2 = w1.getWriter();
at(0, () => attempt('a3', () => (async () => { for (const v of 'xyz') { await writer2.ready; attempt(v, () => writer2.write(v)); } await writer2.close(); })()));
at(0, () => attempt('a4', () => writer2.close()));
at(16, () => attempt('a5', () => writer2.abort('dropped')));
at(0, () => attempt('a6', () => writer2.releaseLock()));
at(0, () => attempt('a7', () => writer2.ready));
}],
[5, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n); c.close(); return wait(4); },
  async pull(c) { log('r1.pull', ''); if (r1n >= 2) { c.close();  } else { c.enqueue('c' + ++r1n); } return wait(3); },
   }, { highWaterMark: 4 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  abort(reason) { log('w2.abort', reason);   }, }, { highWaterMark: 0 });
at(0, () => attempt('a3', () => r1.pipeTo(w2, { preventAbort: true, })));
}],
[6, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c;    },
  pull(c) { log('r1.pull', ''); at(0, () => attempt('push', () => { if (r1n >= 3) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 0 });
const t3 = new TransformStream({ start(c) { log('t3.start', '');  return wait(3); },
  async cancel(reason) { log('t3.cancel', reason);   }, }, undefined, { highWaterMark: 2 });
const r2 = r1.pipeThrough(t3, {  });
let w4c;
const w4 = new WritableStream({ start(c) { log('w4.start', ''); w4c = c;   },
  write(chunk) { log('w4.write', chunk);   },
  close() { log('w4.close', '');   },
  abort(reason) { log('w4.abort', reason);  return wait(1).then(() => { throw 'abort fails'; }); }, }, undefined);
at(8, () => attempt('a5', () => r2.pipeTo(w4, {  })));
at(3, () => attempt('a6', () => r1c.close()));
}],
[7, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n); c.close(); return wait(3); },
  pull(c) { log('r1.pull', ''); at(1, () => attempt('push', () => { if (r1n >= 4) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
   }, { highWaterMark: 4 });
const reader2 = r1.getReader();
at(0, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })()));
at(5, () => attempt('a4', () => reader2.closed));
at(5, () => attempt('a5', () => r1c.desiredSize));
}],
[8, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;   },
  async write(chunk) { log('w1.write', chunk);   },
  close() { log('w1.close', '');   },
   }, { highWaterMark: 1 });
const writer2 = w1.getWriter();
at(0, () => attempt('a3', () => writer2.write('v2')));
at(2, () => attempt('a4', () => writer2.write('v1')));
at(1, () => attempt('a5', () => writer2.write('v0')));
at(16, () => attempt('a6', () => writer2.close()));
at(3, () => attempt('a7', () => writer2.releaseLock()));
at(5, () => attempt('a8', () => writer2.closed));
}],
[9, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);  return wait(0); },
  async pull(c) { log('r1.pull', ''); if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); } return wait(2); },
  cancel(reason) { log('r1.cancel', reason);  return wait(3); }, }, { highWaterMark: 4 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  close() { log('w2.close', '');  return wait(2); },
   }, undefined);
at(0, () => attempt('a3', () => r1.pipeTo(w2, {  })));
}],
[10, () => {
const r1 = ReadableStream.from?.((function* () { try { yield 'a'; yield 'b';  } finally { log('left'); } })()) ?? new ReadableStream();
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  async write(chunk) { log('w2.write', chunk);   },
  close() { log('w2.close', '');  return wait(1).then(() => { throw 'close fails'; }); },
  abort(reason) { log('w2.abort', reason);  return wait(1); }, }, { highWaterMark: 1 });
const s3 = new AbortController();
at(0, () => attempt('a4', () => s3.abort('aborted')));
at(0, () => attempt('a5', () => r1.pipeTo(w2, { preventCancel: true, signal: s3.signal })));
at(0, () => attempt('a6', () => w2c.error('w2 fails')));
}],
[11, () => {
const r1 = ReadableStream.from?.(['a', 'b', 'c']) ?? new ReadableStream();
const b2 = r1.tee();
const reader3 = b2[0].getReader();
at(0, () => attempt('a4', () => reader3.read()));
at(25, () => attempt('a5', () => reader3.read()));
at(1, () => attempt('a6', () => reader3.read()));
at(8, () => attempt('a7', () => reader3.closed));
const reader8 = b2[1].getReader();
at(3, () => attempt('a9', () => reader8.read()));
at(2, () => attempt('a10', () => reader8.read()));
at(3, () => attempt('a11', () => reader8.read()));
at(1, () => attempt('a12', () => reader8.read()));
}],
[12, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;   },
  write(chunk) { log('w1.write', chunk);  return wait(2); },
  async close() { log('w1.close', '');   },
   }, undefined);
const writer2 = w1.getWriter();
at(3, () => attempt('a3', () => writer2.write('v2')));
at(3, () => attempt('a4', () => writer2.write('v1')));
at(22, () => attempt('a5', () => writer2.write('v0')));
at(9, () => attempt('a6', () => writer2.abort('dropped')));
at(0, () => attempt('a7', () => writer2.ready));
}],
[13, () => {
const r1 = ReadableStream.from?.((function* () { try { yield 'a'; yield wait(2).then(() => 'b');  } finally { log('left'); } })()) ?? new ReadableStream();
const t3 = new TransformStream({ start(c) { log('t3.start', '');   },
  async flush(c) { log('t3.flush', '');  return wait(3); },
  async cancel(reason) { log('t3.cancel', reason);   }, }, { highWaterMark: 2 }, { highWaterMark: 1 });
const s4 = new AbortController();
at(3, () => attempt('a5', () => s4.abort('aborted')));
const r2 = r1.pipeThrough(t3, { preventAbort: true,preventCancel: true, signal: s4.signal });
const reader6 = r2.getReader();
at(0, () => attempt('a7', () => (async () => { for (let r; !(r = await reader6.read()).done; ) log('reader6', r.value); })()));
}],
[14, () => {
const r1 = ReadableStream.from?.((async function* () { try { yield 'a'; yield wait(2).then(() => 'b'); throw 'ends'; } finally { log('left'); } })()) ?? new ReadableStream();
const b2 = r1.tee();
const reader3 = b2[0].getReader();
at(0, () => attempt('a4', () => (async () => { for (let r; !(r = await reader3.read()).done; ) log('reader3', r.value); })()));
at(0, () => attempt('a5', () => (reader3.releaseLock(), b2[0].getReader().read())));
const t7 = new TextEncoderStream();
const s8 = new AbortController();
at(8, () => attempt('a9', () => s8.abort('aborted')));
const r6 = b2[1].pipeThrough(t7, { preventClose: true, signal: s8.signal });
let w10c;
const w10 = new WritableStream({ start(c) { log('w10.start', ''); w10c = c;   },
  write(chunk) { log('w10.write', chunk);   },
  async abort(reason) { log('w10.abort', reason);   }, }, undefined);
const s11 = new AbortController();
at(2, () => attempt('a12', () => s11.abort('aborted')));
at(2, () => attempt('a13', () => r6.pipeTo(w10, { preventAbort: true,preventClose: true, signal: s11.signal })));
}],
[15, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c;    },
  pull(c) { log('r1.pull', ''); at(0, () => attempt('push', () => { if (r1n >= 2) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
  cancel(reason) { log('r1.cancel', reason);  return wait(1).then(() => { throw 'cancel fails'; }); }, }, { highWaterMark: 4 });
let w2c;
const w2 = new WritableStream({ async start(c) { log('w2.start', ''); w2c = c;   },
  close() { log('w2.close', '');   },
  abort(reason) { log('w2.abort', reason);  return wait(4); }, }, { highWaterMark: 2 });
const s3 = new AbortController();
at(10, () => attempt('a4', () => s3.abort('aborted')));
at(0, () => attempt('a5', () => r1.pipeTo(w2, { preventAbort: true,preventCancel: true, signal: s3.signal })));
}],
[16, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8])); c.close();  },
  pull(c) { log('r1.pull', ''); if (r1n >= 4) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); } return wait(4); },
  cancel(reason) { log('r1.cancel', reason);  return wait(0); }, }, { highWaterMark: 1 });
const reader2 = r1.getReader({ mode: 'byob' });
at(4, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read(new Uint8Array(4), { min: 2 })).done; ) log('reader2', r.value); })()));
at(0, () => attempt('a4', () => reader2.closed));
at(0, () => attempt('a5', () => r1c.enqueue(new Uint8Array([++r1n, 7, 8]))));
}],
[17, () => {
const r1 = ReadableStream.from?.(['a', 'b', 'c']) ?? new ReadableStream();
let w2c;
const w2 = new WritableStream({ async start(c) { log('w2.start', ''); w2c = c;   },
  write(chunk) { log('w2.write', chunk);  return wait(2); },
  close() { log('w2.close', '');   },
   }, { highWaterMark: 1 });
const s3 = new AbortController();
at(0, () => attempt('a4', () => s3.abort('aborted')));
at(0, () => attempt('a5', () => r1.pipeTo(w2, {  signal: s3.signal })));
at(21, () => attempt('a6', () => w2c.error('w2 fails')));
}],
[18, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c;    },
   }, { highWaterMark: 1 });
let w2c;
const w2 = new WritableStream({ async start(c) { log('w2.start', ''); w2c = c; c.signal.onabort = () => log('w2 signal');  },
  write(chunk) { log('w2.write', chunk);   },
  abort(reason) { log('w2.abort', reason);  return wait(0); }, }, { highWaterMark: 0 });
at(0, () => attempt('a3', () => r1.pipeTo(w2, { preventAbort: true, })));
at(0, () => attempt('a4', () => r1c.enqueue(new Uint8Array([++r1n, 7, 8]))));
at(0, () => attempt('a5', () => r1c.desiredSize));
}],
[19, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);   },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 4 });
const t3 = new TransformStream({ async start(c) { log('t3.start', '');   },
  transform(chunk, c) { log('t3.transform', chunk); c.enqueue(chunk);c.enqueue(chunk);  },
  async cancel(reason) { log('t3.cancel', reason);   }, }, { highWaterMark: 2 }, { highWaterMark: 4 });
const r2 = r1.pipeThrough(t3, { preventCancel: true, });
const i4 = r2.values();
at(0, () => attempt('a5', () => i4.next()));
at(1, () => attempt('a6', () => i4.next()));
at(0, () => attempt('a7', () => i4.next()));
}],
[20, () => {
const t1 = new TransformStream({
  cancel(reason) { log('t1.cancel', reason);   }, }, { highWaterMark: 0 }, { highWaterMark: 1 });
const writer2 = t1.writable.getWriter();
at(9, () => attempt('a3', () => writer2.write('v2')));
at(0, () => attempt('a4', () => writer2.write('v1')));
at(6, () => attempt('a5', () => writer2.write('v0')));
const reader6 = t1.readable.getReader();
at(8, () => attempt('a7', () => reader6.read()));
at(6, () => attempt('a8', () => reader6.read()));
at(0, () => attempt('a9', () => reader6.closed));
at(1, () => attempt('a10', () => reader6.cancel('enough')));
}],
[21, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);  return wait(4); },
  pull(c) { log('r1.pull', ''); if (r1n >= 0) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 2 });
const reader2 = r1.getReader();
at(14, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })()));
at(0, () => attempt('a4', () => reader2.cancel('enough')));
at(28, () => attempt('a5', () => r1c.desiredSize));
}],
[22, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c;    },
  pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close();  } else { c.enqueue('c' + ++r1n); } return wait(3); },
   }, { highWaterMark: 2 });
const reader2 = r1.getReader();
at(0, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })()));
at(19, () => attempt('a4', () => reader2.cancel('enough')));
}],
[23, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8])); c.close();  },
  pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); }  },
   }, { highWaterMark: 1 });
const reader2 = r1.getReader();
at(3, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })()));
at(3, () => attempt('a4', () => reader2.closed));
at(19, () => attempt('a5', () => reader2.cancel('enough')));
}],
[24, () => {
let w1c;
const w1 = new WritableStream({ async start(c) { log('w1.start', ''); w1c = c;   },
  write(chunk) { log('w1.write', chunk);  return wait(2); },
  abort(reason) { log('w1.abort', reason);   }, }, { highWaterMark: 2 });
const writer2 = w1.getWriter();
at(0, () => attempt('a3', () => writer2.write('v3')));
at(6, () => attempt('a4', () => writer2.write('v2')));
at(17, () => attempt('a5', () => writer2.write('v1')));
at(0, () => attempt('a6', () => writer2.write('v0')));
at(10, () => attempt('a7', () => writer2.close()));
}],
[25, () => {
const t1 = new TransformStream({
  transform(chunk, c) { log('t1.transform', chunk);  throw 'transform fails'; },
   }, undefined, { highWaterMark: 2 });
const writer2 = t1.writable.getWriter();
at(1, () => attempt('a3', () => (async () => { for (const v of 'xyz') { await writer2.ready; await attempt(v, () => writer2.write(v)); } await writer2.close(); })()));
at(5, () => attempt('a4', () => writer2.closed));
at(1, () => attempt('a5', () => writer2.ready));
at(4, () => attempt('a6', () => writer2.desiredSize));
at(0, () => attempt('a7', () => (async () => { for await (const v of t1.readable.values({ preventCancel: true })) { log('value', v);  } })()));
}],
[26, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c;  c.close();  },
   }, undefined);
const b2 = r1.tee();
let w3c;
const w3 = new WritableStream({ async start(c) { log('w3.start', ''); w3c = c;   },
  write(chunk) { log('w3.write', chunk);  return wait(0); },
  close() { log('w3.close', '');  return wait(2); },
   }, { highWaterMark: 1 });
at(3, () => attempt('a4', () => b2[0].pipeTo(w3, { preventAbort: true, })));
const reader5 = b2[1].getReader();
at(3, () => attempt('a6', () => (async () => { for (let r; !(r = await reader5.read()).done; ) log('reader5', r.value); })()));
at(1, () => attempt('a7', () => reader5.closed));
at(2, () => attempt('a8', () => r1c.desiredSize));
}],
[27, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c;   return wait(2); },
  pull(c) { log('r1.pull', ''); if (r1n >= 0) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
   }, { highWaterMark: 4 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  write(chunk) { log('w2.write', chunk);   },
  abort(reason) { log('w2.abort', reason);   }, }, { highWaterMark: 0 });
at(0, () => attempt('a3', () => r1.pipeTo(w2, { preventClose: true, })));
at(0, () => attempt('a4', () => r1c.close()));
at(2, () => attempt('a5', () => r1c.desiredSize));
}],
[28, () => {
const r1 = ReadableStream.from?.((async function* () { try { yield 'a'; yield 'b';  } finally { log('left'); } })()) ?? new ReadableStream();
const b2 = r1.tee();
const i3 = b2[0].values();
at(0, () => attempt('a4', () => i3.next()));
let w5c;
const w5 = new WritableStream({ async start(c) { log('w5.start', ''); w5c = c;  return wait(4); },
  async write(chunk) { log('w5.write', chunk);  return wait(2); },
  abort(reason) { log('w5.abort', reason);   }, }, { highWaterMark: 2 });
const s6 = new AbortController();
at(5, () => attempt('a7', () => s6.abort('aborted')));
at(2, () => attempt('a8', () => b2[1].pipeTo(w5, {  signal: s6.signal })));
}],
[29, () => {
const t1 = new TransformStream({ start(c) { log('t1.start', ''); c.enqueue('first');  },
  flush(c) { log('t1.flush', ''); c.enqueue('last');  },
   }, { highWaterMark: 1 }, { highWaterMark: 2 });
const writer2 = t1.writable.getWriter();
at(27, () => attempt('a3', () => (async () => { for (const v of 'xyz') { await writer2.ready; attempt(v, () => writer2.write(v)); } await writer2.close(); })()));
at(0, () => attempt('a4', () => writer2.close()));
let w5c;
const w5 = new WritableStream({ start(c) { log('w5.start', ''); w5c = c;   },
  write(chunk) { log('w5.write', chunk);  return wait(0); },
  abort(reason) { log('w5.abort', reason);   }, }, { highWaterMark: 4 });
at(11, () => attempt('a6', () => t1.readable.pipeTo(w5, { preventClose: true, })));
}],
[30, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;   },
  write(chunk) { log('w1.write', chunk);   },
  async abort(reason) { log('w1.abort', reason);   }, }, undefined);
const writer2 = w1.getWriter();
at(3, () => attempt('a3', () => writer2.write('v1')));
at(3, () => attempt('a4', () => writer2.write('v0')));
at(0, () => attempt('a5', () => writer2.closed));
}],
[31, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  async start(c) { log('r1.start', ''); r1c = c;    },
  pull(c) { log('r1.pull', ''); if (r1n >= 4) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); } return wait(4); },
   }, { highWaterMark: 2 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c; c.signal.onabort = () => log('w2 signal');  },
  write(chunk) { log('w2.write', chunk);   },
  close() { log('w2.close', '');   },
   }, undefined);
const s3 = new AbortController();
at(0, () => attempt('a4', () => s3.abort('aborted')));
at(15, () => attempt('a5', () => r1.pipeTo(w2, {  signal: s3.signal })));
at(9, () => attempt('a6', () => r1c.close()));
}],
[32, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n); c.close();  },
   }, undefined);
at(1, () => attempt('a2', () => (async () => { for await (const v of r1.values({ preventCancel: true })) { log('value', v);  } })()));
at(1, () => attempt('a3', () => r1c.close()));
}],
[33, () => {
const t1 = new TextEncoderStream();
const writer2 = t1.writable.getWriter();
at(0, () => attempt('a3', () => writer2.write('v2')));
at(0, () => attempt('a4', () => writer2.write('v1')));
at(3, () => attempt('a5', () => writer2.write('v0')));
at(0, () => attempt('a6', () => writer2.abort('dropped')));
at(10, () => attempt('a7', () => writer2.closed));
const reader8 = t1.readable.getReader();
at(7, () => attempt('a9', () => (async () => { for (let r; !(r = await reader8.read()).done; ) log('reader8', r.value); })()));
at(3, () => attempt('a10', () => reader8.closed));
}],
[34, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c;    },
  pull(c) { log('r1.pull', ''); at(2, () => attempt('push', () => { if (r1n >= 2) { c.close();  } else { c.enqueue('c' + ++r1n); } })); return wait(4); },
  cancel(reason) { log('r1.cancel', reason);  return wait(1); }, }, { highWaterMark: 0 });
const t3 = new TransformStream({
   }, { highWaterMark: 1 }, { highWaterMark: 0 });
const s4 = new AbortController();
at(26, () => attempt('a5', () => s4.abort('aborted')));
const r2 = r1.pipeThrough(t3, { preventCancel: true, signal: s4.signal });
const b6 = r2.tee();
let w7c;
const w7 = new WritableStream({ start(c) { log('w7.start', ''); w7c = c;   },
  async write(chunk) { log('w7.write', chunk);  return wait(0); },
  close() { log('w7.close', '');   },
  abort(reason) { log('w7.abort', reason);  return wait(1).then(() => { throw 'abort fails'; }); }, }, { highWaterMark: 4 });
at(6, () => attempt('a8', () => b6[0].pipeTo(w7, { preventCancel: true, })));
at(8, () => attempt('a9', () => (async () => { for await (const v of b6[1].values({ preventCancel: true })) { log('value', v); break; } })()));
at(0, () => attempt('a10', () => r1c.desiredSize));
}],
[35, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c;  c.close();  },
  pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
   }, undefined);
const reader2 = r1.getReader();
at(6, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })()));
at(0, () => attempt('a4', () => reader2.closed));
at(0, () => attempt('a5', () => reader2.cancel('enough')));
at(0, () => attempt('a6', () => r1c.enqueue('c' + ++r1n)));
}],
[36, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);  return wait(1).then(() => { throw 'start fails'; }); },
  pull(c) { log('r1.pull', ''); at(0, () => attempt('push', () => { if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
  cancel(reason) { log('r1.cancel', reason);  throw 'cancel fails'; }, }, { highWaterMark: 4 });
const reader2 = r1.getReader();
at(0, () => attempt('a3', () => reader2.read()));
at(0, () => attempt('a4', () => reader2.read()));
at(11, () => attempt('a5', () => reader2.read()));
at(0, () => attempt('a6', () => reader2.closed));
at(0, () => attempt('a7', () => r1c.enqueue('c' + ++r1n)));
}],
[37, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8]));   },
  pull(c) { log('r1.pull', ''); if (r1n >= 0) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); }  },
  async cancel(reason) { log('r1.cancel', reason);   }, }, undefined);
const reader2 = r1.getReader();
at(19, () => attempt('a3', () => reader2.read()));
at(0, () => attempt('a4', () => reader2.read()));
at(0, () => attempt('a5', () => reader2.read()));
at(0, () => attempt('a6', () => reader2.closed));
at(5, () => attempt('a7', () => reader2.cancel('enough')));
}],
[38, () => {
const r1 = ReadableStream.from?.((async function* () { try { yield 'a'; yield 'b';  } finally { log('left'); } })()) ?? new ReadableStream();
const t3 = new TextEncoderStream();
const r2 = r1.pipeThrough(t3, {  });
const b4 = r2.tee();
let w5c;
const w5 = new WritableStream({ start(c) { log('w5.start', ''); w5c = c;   },
  async write(chunk) { log('w5.write', chunk);  return wait(0); },
  async close() { log('w5.close', '');   },
   }, { highWaterMark: 1 });
at(1, () => attempt('a6', () => b4[0].pipeTo(w5, {  })));
const reader7 = b4[1].getReader();
at(1, () => attempt('a8', () => (async () => { for (let r; !(r = await reader7.read()).done; ) log('reader7', r.value); })()));
at(8, () => attempt('a9', () => reader7.closed));
}],
[39, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n); c.close();  },
  pull(c) { log('r1.pull', ''); at(1, () => attempt('push', () => { if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
   }, { highWaterMark: 0 });
let w2c;
const w2 = new WritableStream({ async start(c) { log('w2.start', ''); w2c = c;   },
  write(chunk) { log('w2.write', chunk);  return wait(2); },
   }, undefined);
at(9, () => attempt('a3', () => r1.pipeTo(w2, { preventClose: true, })));
}],
[40, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;  return wait(4); },
  write(chunk) { log('w1.write', chunk);   },
  abort(reason) { log('w1.abort', reason);  return wait(1).then(() => { throw 'abort fails'; }); }, }, { highWaterMark: 1 });
const writer2 = w1.getWriter();
at(1, () => attempt('a3', () => writer2.write('v3')));
at(21, () => attempt('a4', () => writer2.write('v2')));
at(29, () => attempt('a5', () => writer2.write('v1')));
at(0, () => attempt('a6', () => writer2.write('v0')));
at(1, () => attempt('a7', () => writer2.ready));
}],
[41, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);   },
  async pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
  async cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 2 });
const t3 = new TextEncoderStream();
const r2 = r1.pipeThrough(t3, {  });
let w4c;
const w4 = new WritableStream({ start(c) { log('w4.start', ''); w4c = c;   },
  write(chunk) { log('w4.write', chunk);   },
   }, undefined);
at(2, () => attempt('a5', () => r2.pipeTo(w4, {  })));
}],
[42, () => {
const r1 = ReadableStream.from?.((async function* () { try { yield 'a'; yield wait(2).then(() => 'b');  } finally { log('left'); } })()) ?? new ReadableStream();
const b2 = r1.tee();
at(0, () => attempt('a3', () => (async () => { for await (const v of b2[0].values({ preventCancel: true })) { log('value', v);  } })()));
const t5 = new TransformStream({ start(c) { log('t5.start', ''); c.enqueue('first');  },
  transform(chunk, c) { log('t5.transform', chunk); c.enqueue(chunk);c.enqueue(chunk); return wait(1); },
  flush(c) { log('t5.flush', ''); c.enqueue('last');  },
   }, undefined, { highWaterMark: 1 });
const r4 = b2[1].pipeThrough(t5, {  });
at(0, () => attempt('a6', () => (async () => { for await (const v of r4.values()) { log('value', v);  } })()));
}],
[43, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n); c.close(); return wait(0); },
  async pull(c) { log('r1.pull', ''); if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
   }, undefined);
const reader2 = r1.getReader();
at(3, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read()).done; ) log('reader2', r.value); })()));
}],
[44, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8]));   },
  pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); }  },
  cancel(reason) { log('r1.cancel', reason);  return wait(4); }, }, { highWaterMark: 0 });
at(0, () => attempt('a2', () => (async () => { for await (const v of r1.values()) { log('value', v);  } })()));
}],
[45, () => {
const r1 = ReadableStream.from?.((async function* () { try { yield 'a'; yield 'b';  } finally { log('left'); } })()) ?? new ReadableStream();
const t3 = new TextEncoderStream();
const r2 = r1.pipeThrough(t3, {  });
const reader4 = r2.getReader();
at(2, () => attempt('a5', () => reader4.read()));
at(3, () => attempt('a6', () => reader4.read()));
at(2, () => attempt('a7', () => reader4.read()));
at(3, () => attempt('a8', () => reader4.read()));
at(0, () => attempt('a9', () => reader4.read()));
at(2, () => attempt('a10', () => reader4.closed));
}],
[67, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8])); c.close(); return wait(1).then(() => { throw 'start fails'; }); },
  async pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); }  },
   }, { highWaterMark: 0 });
const reader2 = r1.getReader({ mode: 'byob' });
at(0, () => attempt('a3', () => (async () => { for (let r; !(r = await reader2.read(new Uint16Array(5))).done; ) log('reader2', r.value); })()));
at(21, () => attempt('a4', () => reader2.closed));
at(2, () => attempt('a5', () => r1c.desiredSize));
}],
[73, () => {
const t1 = new TransformStream({
   }, undefined, { highWaterMark: 4 });
const writer2 = t1.writable.getWriter();
at(0, () => attempt('a3', () => writer2.write('v1')));
at(5, () => attempt('a4', () => writer2.write('v0')));
at(0, () => attempt('a5', () => (async () => { for await (const v of t1.readable.values({ preventCancel: true })) { log('value', v);  } })()));
}],
[75, () => {
const r1 = ReadableStream.from?.((function* () { try { yield 'a'; yield 'b';  } finally { log('left'); } })()) ?? new ReadableStream();
at(29, () => attempt('a2', () => (async () => { for await (const v of r1.values()) { log('value', v); break; } })()));
}],
[123, () => {
let w1c;
const w1 = new WritableStream({ async start(c) { log('w1.start', ''); w1c = c;   },
  write(chunk) { log('w1.write', chunk);  return wait(2); },
  async abort(reason) { log('w1.abort', reason);   }, }, { highWaterMark: 2 });
const writer2 = w1.getWriter();
at(0, () => attempt('a3', () => (async () => { for (const v of 'xyz') { await writer2.ready; await attempt(v, () => writer2.write(v)); } await writer2.close(); })()));
at(0, () => attempt('a4', () => writer2.close()));
at(26, () => attempt('a5', () => writer2.ready));
at(3, () => attempt('a6', () => w1c.error('w1 fails')));
}],
[149, () => {
const r1 = ReadableStream.from?.(['a', 'b', 'c']) ?? new ReadableStream();
at(0, () => attempt('a2', () => (async () => { for await (const v of r1.values()) { log('value', v);  } })()));
}],
[176, () => {
const r1 = ReadableStream.from?.(['a', 'b', 'c']) ?? new ReadableStream();
const reader2 = r1.getReader();
at(24, () => attempt('a3', () => reader2.read()));
at(3, () => attempt('a4', () => reader2.cancel('enough')));
}],
[177, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);   },
  pull(c) { log('r1.pull', ''); if (r1n >= 3) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
   }, { highWaterMark: 4 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;  return wait(3); },
  async write(chunk) { log('w2.write', chunk);   },
  async abort(reason) { log('w2.abort', reason);   }, }, { highWaterMark: 2 });
at(0, () => attempt('a3', () => r1.pipeTo(w2, { preventCancel: true,preventClose: true, })));
}],
[178, () => {
const t1 = new TextEncoderStream();
const writer2 = t1.writable.getWriter();
at(0, () => attempt('a3', () => (async () => { for (const v of 'xyz') { await writer2.ready; attempt(v, () => writer2.write(v)); } await writer2.close(); })()));
at(0, () => attempt('a4', () => writer2.closed));
at(0, () => attempt('a5', () => (async () => { for await (const v of t1.readable.values()) { log('value', v);  } })()));
}],
[192, () => {
const t1 = new TransformStream({ start(c) { log('t1.start', ''); c.enqueue('first'); return wait(0); },
  transform(chunk, c) { log('t1.transform', chunk); c.enqueue(chunk);  },
  cancel(reason) { log('t1.cancel', reason);   }, }, undefined, undefined);
const writer2 = t1.writable.getWriter();
at(0, () => attempt('a3', () => writer2.write('v1')));
at(0, () => attempt('a4', () => writer2.write('v0')));
at(0, () => attempt('a5', () => writer2.close()));
const i6 = t1.readable.values();
at(0, () => attempt('a7', () => i6.next()));
at(0, () => attempt('a8', () => i6.return('left')));
at(0, () => attempt('a9', () => i6.next()));
}],
[231, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);   },
  pull(c) { log('r1.pull', ''); at(2, () => attempt('push', () => { if (r1n >= 0) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
   }, undefined);
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  async write(chunk) { log('w2.write', chunk);  return wait(4); },
   }, { highWaterMark: 4 });
at(7, () => attempt('a3', () => r1.pipeTo(w2, { preventAbort: true, })));
}],
[240, () => {
const t1 = new TransformStream({ async start(c) { log('t1.start', ''); c.enqueue('first');  },
  transform(chunk, c) { log('t1.transform', chunk); c.enqueue(chunk); return wait(4); },
   }, { highWaterMark: 2 }, { highWaterMark: 4 });
const writer2 = t1.writable.getWriter();
at(26, () => attempt('a3', () => writer2.write('v1')));
at(0, () => attempt('a4', () => writer2.write('v0')));
at(0, () => attempt('a5', () => writer2.closed));
at(0, () => attempt('a6', () => writer2.ready));
at(19, () => attempt('a7', () => (async () => { for await (const v of t1.readable.values({ preventCancel: true })) { log('value', v); break; } })()));
}],
[252, () => {
const r1 = ReadableStream.from?.(['a', 'b', 'c']) ?? new ReadableStream();
const reader2 = r1.getReader();
at(29, () => attempt('a3', () => reader2.read()));
at(11, () => attempt('a4', () => reader2.read()));
at(15, () => attempt('a5', () => reader2.read()));
}],
[270, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);   },
   }, { highWaterMark: 0 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c; c.signal.onabort = () => log('w2 signal');  },
  async write(chunk) { log('w2.write', chunk);  return wait(1).then(() => { throw 'write fails'; }); },
  close() { log('w2.close', '');   },
   }, { highWaterMark: 1 });
at(3, () => attempt('a3', () => r1.pipeTo(w2, {  })));
}],
[285, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c;  c.close();  },
   }, { highWaterMark: 1 });
const t3 = new TransformStream({
  transform(chunk, c) { log('t3.transform', chunk); c.enqueue(chunk);  },
  flush(c) { log('t3.flush', '');   },
   }, { highWaterMark: 1 }, { highWaterMark: 2 });
const r2 = r1.pipeThrough(t3, { preventCancel: true, });
at(0, () => attempt('a4', () => (async () => { for await (const v of r2.values()) { log('value', v);  } })()));
at(0, () => attempt('a5', () => r1c.enqueue('c' + ++r1n)));
}],
[301, () => {
const t1 = new TransformStream({
  cancel(reason) { log('t1.cancel', reason);   }, }, { highWaterMark: 4 }, { highWaterMark: 2 });
const writer2 = t1.writable.getWriter();
at(2, () => attempt('a3', () => writer2.write('v2')));
at(0, () => attempt('a4', () => writer2.write('v1')));
at(3, () => attempt('a5', () => writer2.write('v0')));
at(0, () => attempt('a6', () => writer2.close()));
at(10, () => attempt('a7', () => writer2.ready));
let w8c;
const w8 = new WritableStream({ start(c) { log('w8.start', ''); w8c = c; c.signal.onabort = () => log('w8 signal');  },
  write(chunk) { log('w8.write', chunk);   },
   }, { highWaterMark: 2 });
const s9 = new AbortController();
at(2, () => attempt('a10', () => s9.abort('aborted')));
at(0, () => attempt('a11', () => t1.readable.pipeTo(w8, { preventClose: true, signal: s9.signal })));
}],
[324, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n); c.close();  },
  pull(c) { log('r1.pull', ''); if (r1n >= 0) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
   }, { highWaterMark: 0 });
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c; c.signal.onabort = () => log('w2 signal');  },
  async write(chunk) { log('w2.write', chunk);   },
  close() { log('w2.close', '');   },
   }, undefined);
const s3 = new AbortController();
at(4, () => attempt('a4', () => s3.abort('aborted')));
at(6, () => attempt('a5', () => r1.pipeTo(w2, {  signal: s3.signal })));
at(1, () => attempt('a6', () => r1c.error('r1 fails')));
at(25, () => attempt('a7', () => r1c.close()));
at(0, () => attempt('a8', () => w2c.error('w2 fails')));
}],
[981, () => {
const t1 = new TransformStream({ start(c) { log('t1.start', '');   },
  async transform(chunk, c) { log('t1.transform', chunk); c.enqueue(chunk);  },
  cancel(reason) { log('t1.cancel', reason);   }, }, { highWaterMark: 0 }, { highWaterMark: 0 });
const writer2 = t1.writable.getWriter();
at(0, () => attempt('a3', () => writer2.write('v0')));
at(0, () => attempt('a4', () => writer2.ready));
let w5c;
const w5 = new WritableStream({ start(c) { log('w5.start', ''); w5c = c;   },
  write(chunk) { log('w5.write', chunk);   },
  close() { log('w5.close', '');   },
   }, { highWaterMark: 4 });
const s6 = new AbortController();
at(0, () => attempt('a7', () => s6.abort('aborted')));
at(14, () => attempt('a8', () => t1.readable.pipeTo(w5, {  signal: s6.signal })));
}],
[1369, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);   },
  pull(c) { log('r1.pull', ''); at(3, () => attempt('push', () => { if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
   }, undefined);
let w2c;
const w2 = new WritableStream({ async start(c) { log('w2.start', ''); w2c = c;  return wait(0); },
  write(chunk) { log('w2.write', chunk);  return wait(1).then(() => { throw 'write fails'; }); },
   }, undefined);
const s3 = new AbortController();
at(3, () => attempt('a4', () => s3.abort('aborted')));
at(3, () => attempt('a5', () => r1.pipeTo(w2, { preventCancel: true, signal: s3.signal })));
at(0, () => attempt('a6', () => w2c.error('w2 fails')));
}]
]);
