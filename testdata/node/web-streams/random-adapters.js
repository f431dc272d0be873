// Scenes about adapters from scripts/web-streams/scenes.js, each with its seed.
const stream = require('stream');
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
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const r1 = stream.Readable.toWeb(n2);
const b3 = r1.tee();
let w4c;
const w4 = new WritableStream({ start(c) { log('w4.start', ''); w4c = c; c.signal.onabort = () => log('w4 signal');  },
  write(chunk) { log('w4.write', chunk);   },
   }, { highWaterMark: 2 });
at(0, () => attempt('a5', () => b3[0].pipeTo(w4, { preventCancel: true, })));
let w6c;
const w6 = new WritableStream({ start(c) { log('w6.start', ''); w6c = c;  return wait(1); },
   }, { highWaterMark: 0 });
at(13, () => attempt('a7', () => b3[1].pipeTo(w6, { preventAbort: true, })));
at(0, () => attempt('a8', () => w6c.error('w6 fails')));
}],
[2, () => {
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: true, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const r1 = stream.Readable.toWeb(n2);
const t4 = new TransformStream({
  transform(chunk, c) { log('t4.transform', chunk); c.enqueue(chunk);  },
   }, { highWaterMark: 4 }, { highWaterMark: 2 });
const r3 = r1.pipeThrough(t4, {  });
let w5c;
const w5 = new WritableStream({ async start(c) { log('w5.start', ''); w5c = c;   },
  write(chunk) { log('w5.write', chunk);   },
  abort(reason) { log('w5.abort', reason);   }, }, undefined);
const s6 = new AbortController();
at(0, () => attempt('a7', () => s6.abort('aborted')));
at(0, () => attempt('a8', () => r3.pipeTo(w5, {  signal: s6.signal })));
}],
[3, () => {
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const r1 = stream.Readable.toWeb(n2);
const reader3 = r1.getReader();
at(2, () => attempt('a4', () => reader3.read()));
at(3, () => attempt('a5', () => reader3.read()));
at(0, () => attempt('a6', () => reader3.read()));
at(0, () => attempt('a7', () => reader3.read()));
at(24, () => attempt('a8', () => reader3.cancel('enough')));
}],
[4, () => {
const t1 = new TransformStream({
   }, { highWaterMark: 1 }, { highWaterMark: 0 });
const n2 = new stream.Transform({ objectMode: true, highWaterMark: 2, transform(chunk, _, done) { this.push(chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const n3 = stream.compose(t1, n2);
for (const name of ['end', 'finish', 'close', 'error']) n3.on(name, (e) => log('n3', name, e));
at(0, () => attempt('a4', () => { n3.write('q', (e) => log('written', e));n3.write('r', (e) => log('written', e)); n3.end(); }));
at(29, () => attempt('a5', () => void n3.on('data', (chunk) => log('data', chunk))));
}],
[5, () => {
const n2 = new stream.Transform({ objectMode: true, highWaterMark: 16, transform(chunk, _, done) { this.push(chunk); process.nextTick(done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(3, () => attempt('a3', () => void n2.destroy()));
const t1 = stream.Duplex.toWeb(n2);
const writer4 = t1.writable.getWriter();
at(7, () => attempt('a5', () => writer4.write('v0')));
at(1, () => attempt('a6', () => writer4.ready));
let w7c;
const w7 = new WritableStream({ start(c) { log('w7.start', ''); w7c = c; c.signal.onabort = () => log('w7 signal');  },
  async write(chunk) { log('w7.write', chunk);  return wait(0); },
  async close() { log('w7.close', '');  throw 'close fails'; },
   }, { highWaterMark: 2 });
at(2, () => attempt('a8', () => t1.readable.pipeTo(w7, { preventCancel: true, })));
}],
[6, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c; c.signal.onabort = () => log('w1 signal');  },
  write(chunk) { log('w1.write', chunk);   },
  async close() { log('w1.close', '');   },
  async abort(reason) { log('w1.abort', reason);   }, }, { highWaterMark: 1 });
const n2 = stream.Writable.fromWeb(w1, { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(5, () => attempt('a3', () => { n2.write('r', (e) => log('written', e)); n2.end(); }));
}],
[7, () => {
const t1 = new TransformStream({
  transform(chunk, c) { log('t1.transform', chunk); c.enqueue(chunk);c.enqueue(chunk);  },
   }, { highWaterMark: 4 }, undefined);
const n2 = stream.Duplex.fromWeb(t1, { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => { n2.write('p', (e) => log('written', e));n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
at(5, () => attempt('a4', () => void n2.on('data', (chunk) => log('data', chunk))));
}],
[8, () => {
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const r1 = stream.Readable.toWeb(n2);
const reader3 = r1.getReader();
at(0, () => attempt('a4', () => reader3.read()));
at(14, () => attempt('a5', () => reader3.closed));
at(0, () => attempt('a6', () => reader3.cancel('enough')));
}],
[9, () => {
const t1 = new TransformStream({
  flush(c) { log('t1.flush', '');   },
  async cancel(reason) { log('t1.cancel', reason);   }, }, { highWaterMark: 4 }, undefined);
const n2 = stream.Duplex.fromWeb(t1, { objectMode: true, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(27, () => attempt('a3', () => void n2.destroy(new Error('destroyed'))));
at(22, () => attempt('a4', () => { n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
at(0, () => attempt('a5', () => (async () => { for await (const v of n2) log('value', v); })()));
}],
[10, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;  return wait(4); },
  close() { log('w1.close', '');   },
   }, { highWaterMark: 1 });
const n2 = stream.Writable.fromWeb(w1, { objectMode: true, highWaterMark: 2 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => void n2.destroy()));
at(0, () => attempt('a4', () => { n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
}],
[11, () => {
const n2 = new stream.Writable({ objectMode: true, highWaterMark: 1, write(chunk, _, done) { log('write', chunk); at(3, done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const w1 = stream.Writable.toWeb(n2);
const writer3 = w1.getWriter();
at(0, () => attempt('a4', () => (async () => { for (const v of 'xyz') { await writer3.ready; attempt(v, () => writer3.write(v)); } await writer3.close(); })()));
at(1, () => attempt('a5', () => writer3.close()));
at(8, () => attempt('a6', () => writer3.ready));
}],
[12, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));c.enqueue(new Uint8Array([++r1n, 7, 8])); c.close();  },
  pull(c) { log('r1.pull', ''); at(1, () => attempt('push', () => { if (r1n >= 0) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); } }));  },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 4 });
const n2 = stream.Readable.fromWeb(r1, { objectMode: true, highWaterMark: 2 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => (async () => { for await (const v of n2) log('value', v); })()));
at(22, () => attempt('a4', () => r1c.error('r1 fails')));
at(9, () => attempt('a5', () => r1c.enqueue(new Uint8Array([++r1n, 7, 8]))));
}],
[13, () => {
const n1 = stream.Readable.from(['a', 'b', 'c'], { objectMode: true, highWaterMark: 2 });
for (const name of ['end', 'finish', 'close', 'error']) n1.on(name, (e) => log('n1', name, e));
const n2 = new stream.Writable({ objectMode: false, highWaterMark: 1, write(chunk, _, done) { log('write', chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => void stream.finished(n2, (...args) => log('callback', ...args))));
const n4 = new stream.Transform({ objectMode: false, highWaterMark: 1, transform(chunk, _, done) { this.push(chunk); done(new Error('no')); } });
for (const name of ['end', 'finish', 'close', 'error']) n4.on(name, (e) => log('n4', name, e));
at(2, () => attempt('a5', () => void stream.pipeline(n1, n4, n2, (...args) => log('callback', ...args))));
}],
[14, () => {
const n2 = new stream.Writable({ objectMode: true, highWaterMark: 1, write(chunk, _, done) { log('write', chunk); done(new Error('no')); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const w1 = stream.Writable.toWeb(n2);
const writer3 = w1.getWriter();
at(10, () => attempt('a4', () => writer3.write('v1')));
at(0, () => attempt('a5', () => writer3.write('v0')));
at(0, () => attempt('a6', () => writer3.abort('dropped')));
at(2, () => attempt('a7', () => writer3.closed));
}],
[15, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c;  c.close();  },
  async pull(c) { log('r1.pull', ''); if (r1n >= 4) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
  async cancel(reason) { log('r1.cancel', reason);   }, }, undefined);
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c; c.signal.onabort = () => log('w2 signal');  },
  write(chunk) { log('w2.write', chunk);   },
  async close() { log('w2.close', '');   },
   }, undefined);
at(0, () => attempt('a3', () => void stream.finished(w2, (...args) => log('callback', ...args))));
at(4, () => attempt('a4', () => void stream.pipeline(r1, w2, (...args) => log('callback', ...args))));
at(3, () => attempt('a5', () => w2c.error('w2 fails')));
}],
[16, () => {
const n2 = new stream.Transform({ objectMode: true, highWaterMark: 2, transform(chunk, _, done) { this.push(chunk); at(3, done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const t1 = stream.Duplex.toWeb(n2);
const writer3 = t1.writable.getWriter();
at(0, () => attempt('a4', () => writer3.write('v1')));
at(3, () => attempt('a5', () => writer3.write('v0')));
at(3, () => attempt('a6', () => writer3.abort('dropped')));
at(1, () => attempt('a7', () => writer3.releaseLock()));
const reader8 = t1.readable.getReader();
at(0, () => attempt('a9', () => (async () => { for (let r; !(r = await reader8.read()).done; ) log('reader8', r.value); })()));
at(6, () => attempt('a10', () => reader8.closed));
at(8, () => attempt('a11', () => reader8.cancel('enough')));
}],
[17, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);   },
  pull(c) { log('r1.pull', ''); if (r1n >= 2) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
  cancel(reason) { log('r1.cancel', reason);  return wait(4); }, }, { highWaterMark: 1 });
const n2 = new stream.Writable({ objectMode: false, highWaterMark: 1, write(chunk, _, done) { log('write', chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(2, () => attempt('a3', () => void stream.finished(r1, (...args) => log('callback', ...args))));
const n4 = new stream.Transform({ objectMode: false, highWaterMark: 2, transform(chunk, _, done) { this.push(chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n4.on(name, (e) => log('n4', name, e));
at(0, () => attempt('a5', () => void stream.pipeline(r1, n4, n2, (...args) => log('callback', ...args))));
at(8, () => attempt('a6', () => r1c.desiredSize));
}],
[18, () => {
const n1 = stream.Readable.from(['a', 'b', 'c'], { objectMode: true, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n1.on(name, (e) => log('n1', name, e));
let w2c;
const w2 = new WritableStream({ start(c) { log('w2.start', ''); w2c = c;   },
  async write(chunk) { log('w2.write', chunk);   },
   }, { highWaterMark: 0 });
at(2, () => attempt('a3', () => void stream.finished(w2, (...args) => log('callback', ...args))));
at(3, () => attempt('a4', () => void stream.pipeline(n1, w2, (...args) => log('callback', ...args))));
at(5, () => attempt('a5', () => w2c.error('w2 fails')));
}],
[19, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c;  c.close();  },
  pull(c) { log('r1.pull', ''); at(2, () => attempt('push', () => { if (r1n >= 0) { c.close(); c.byobRequest?.respond(0); } else { if (c.byobRequest) { c.byobRequest.view[0] = ++r1n; c.byobRequest.respond(1); } else c.enqueue(new Uint8Array([++r1n, 7, 8])); } })); return wait(3); },
   }, undefined);
const n2 = stream.Readable.fromWeb(r1, { objectMode: true, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => (async () => { for await (const v of n2) log('value', v); })()));
}],
[20, () => {
const n1 = new stream.Transform({ objectMode: false, highWaterMark: 1, transform(chunk, _, done) { this.push(chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n1.on(name, (e) => log('n1', name, e));
const t2 = new TextEncoderStream();
const n3 = stream.compose(n1, t2);
for (const name of ['end', 'finish', 'close', 'error']) n3.on(name, (e) => log('n3', name, e));
at(28, () => attempt('a4', () => { n3.write('p', (e) => log('written', e));n3.write('q', (e) => log('written', e));n3.write('r', (e) => log('written', e)); n3.end(); }));
at(7, () => attempt('a5', () => void n3.on('data', (chunk) => log('data', chunk))));
}],
[21, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;   },
  write(chunk) { log('w1.write', chunk);   },
  abort(reason) { log('w1.abort', reason);   }, }, { highWaterMark: 0 });
const n2 = stream.Writable.fromWeb(w1, { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => { n2.write('p', (e) => log('written', e));n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
}],
[22, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);   },
  pull(c) { log('r1.pull', ''); if (r1n >= 0) { c.close();  } else { c.enqueue('c' + ++r1n); } return wait(3); },
   }, { highWaterMark: 4 });
const n2 = stream.Readable.fromWeb(r1, { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(3, () => attempt('a3', () => void n2.on('data', (chunk) => log('data', chunk))));
}],
[23, () => {
const t1 = new TransformStream({
  async transform(chunk, c) { log('t1.transform', chunk); c.enqueue(chunk);  },
  flush(c) { log('t1.flush', '');   },
   }, { highWaterMark: 0 }, { highWaterMark: 1 });
const n2 = stream.Duplex.fromWeb(t1, { objectMode: true, highWaterMark: 2 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(19, () => attempt('a3', () => { n2.write('r', (e) => log('written', e)); n2.end(); }));
at(24, () => attempt('a4', () => (async () => { for await (const v of n2) log('value', v); })()));
}],
[24, () => {
let w1c;
const w1 = new WritableStream({ start(c) { log('w1.start', ''); w1c = c;   },
  async write(chunk) { log('w1.write', chunk);   },
  close() { log('w1.close', '');   },
   }, undefined);
const n2 = stream.Writable.fromWeb(w1, { objectMode: true, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(27, () => attempt('a3', () => void n2.destroy(new Error('destroyed'))));
at(1, () => attempt('a4', () => { n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
at(0, () => attempt('a5', () => w1c.error('w1 fails')));
}],
[25, () => {
const n1 = stream.Readable.from(['a', 'b', 'c'], { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n1.on(name, (e) => log('n1', name, e));
const n2 = new stream.Writable({ objectMode: true, highWaterMark: 16, write(chunk, _, done) { log('write', chunk); process.nextTick(done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(3, () => attempt('a3', () => void n2.destroy(new Error('destroyed'))));
at(27, () => attempt('a4', () => void stream.finished(n1, (...args) => log('callback', ...args))));
at(0, () => attempt('a5', () => void stream.pipeline(n1, n2, (...args) => log('callback', ...args))));
}],
[26, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({ type: 'bytes',
  start(c) { log('r1.start', ''); r1c = c; c.enqueue(new Uint8Array([++r1n, 7, 8]));   },
  pull(c) { log('r1.pull', ''); if (r1n >= 4) { c.close(); c.byobRequest?.respond(0); } else { c.enqueue(new Uint8Array([++r1n, 7, 8])); }  },
   }, undefined);
const n2 = stream.Readable.fromWeb(r1, { objectMode: false, highWaterMark: 2 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(1, () => attempt('a3', () => (async () => { for await (const v of n2) log('value', v); })()));
at(3, () => attempt('a4', () => r1c.enqueue(new Uint8Array([++r1n, 7, 8]))));
}],
[27, () => {
const t1 = new TextEncoderStream();
const n2 = stream.Duplex.fromWeb(t1, { objectMode: true, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => { n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
at(7, () => attempt('a4', () => void n2.on('data', (chunk) => log('data', chunk))));
}],
[28, () => {
const n2 = new stream.Transform({ objectMode: true, highWaterMark: 2, transform(chunk, _, done) { this.push(chunk); at(3, done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const t1 = stream.Duplex.toWeb(n2);
const writer3 = t1.writable.getWriter();
at(0, () => attempt('a4', () => (async () => { for (const v of 'xyz') { await writer3.ready; attempt(v, () => writer3.write(v)); } await writer3.close(); })()));
at(0, () => attempt('a5', () => writer3.closed));
at(3, () => attempt('a6', () => writer3.desiredSize));
at(1, () => attempt('a7', () => (async () => { for await (const v of t1.readable.values()) { log('value', v); break; } })()));
}],
[29, () => {
const n1 = stream.Readable.from(['a', 'b', 'c'], { objectMode: true, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n1.on(name, (e) => log('n1', name, e));
const n2 = new stream.Writable({ objectMode: false, highWaterMark: 2, write(chunk, _, done) { log('write', chunk); at(3, done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => void stream.finished(n1, (...args) => log('callback', ...args))));
at(10, () => attempt('a4', () => void stream.pipeline(n1, n2, (...args) => log('callback', ...args))));
}],
[30, () => {
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: false, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(9, () => attempt('a3', () => void n2.destroy(new Error('destroyed'))));
const r1 = stream.Readable.toWeb(n2);
const reader4 = r1.getReader();
at(0, () => attempt('a5', () => (async () => { for (let r; !(r = await reader4.read()).done; ) log('reader4', r.value); })()));
at(18, () => attempt('a6', () => reader4.cancel('enough')));
}],
[31, () => {
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: true, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const r1 = stream.Readable.toWeb(n2);
const t4 = new TransformStream({
  transform(chunk, c) { log('t4.transform', chunk); c.enqueue(chunk);  },
  flush(c) { log('t4.flush', ''); c.enqueue('last'); return wait(1).then(() => { throw 'flush fails'; }); },
   }, { highWaterMark: 1 }, undefined);
const s5 = new AbortController();
at(0, () => attempt('a6', () => s5.abort('aborted')));
const r3 = r1.pipeThrough(t4, { preventCancel: true, signal: s5.signal });
let w7c;
const w7 = new WritableStream({ start(c) { log('w7.start', ''); w7c = c; c.signal.onabort = () => log('w7 signal'); return wait(4); },
  write(chunk) { log('w7.write', chunk);   },
   }, undefined);
at(0, () => attempt('a8', () => r3.pipeTo(w7, { preventAbort: true, })));
}],
[32, () => {
const t1 = new TransformStream({
  transform(chunk, c) { log('t1.transform', chunk);   },
  flush(c) { log('t1.flush', ''); c.enqueue('last'); return wait(0); },
   }, { highWaterMark: 4 }, { highWaterMark: 1 });
const t2 = new TransformStream({
  async transform(chunk, c) { log('t2.transform', chunk); c.enqueue(chunk);c.enqueue(chunk); return wait(1); },
  flush(c) { log('t2.flush', ''); c.enqueue('last');  },
  cancel(reason) { log('t2.cancel', reason);   }, }, { highWaterMark: 2 }, { highWaterMark: 4 });
const n3 = stream.compose(t1, t2);
for (const name of ['end', 'finish', 'close', 'error']) n3.on(name, (e) => log('n3', name, e));
at(0, () => attempt('a4', () => { n3.write('p', (e) => log('written', e));n3.write('q', (e) => log('written', e));n3.write('r', (e) => log('written', e)); n3.end(); }));
at(0, () => attempt('a5', () => (async () => { for await (const v of n3) log('value', v); })()));
}],
[33, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n); c.close();  },
  pull(c) { log('r1.pull', ''); at(1, () => attempt('push', () => { if (r1n >= 1) { c.close();  } else { c.enqueue('c' + ++r1n); } }));  },
  cancel(reason) { log('r1.cancel', reason);   }, }, { highWaterMark: 2 });
const n2 = stream.Readable.fromWeb(r1, { objectMode: true, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(2, () => attempt('a3', () => (async () => { for await (const v of n2) log('value', v); })()));
at(3, () => attempt('a4', () => r1c.desiredSize));
}],
[34, () => {
let r1c, r1n = 0;
const r1 = new ReadableStream({
  async start(c) { log('r1.start', ''); r1c = c; c.enqueue('c' + ++r1n);c.enqueue('c' + ++r1n);  return wait(3); },
  pull(c) { log('r1.pull', ''); if (r1n >= 4) { c.close();  } else { c.enqueue('c' + ++r1n); }  },
   }, { highWaterMark: 2 });
const n2 = stream.Readable.fromWeb(r1, { objectMode: true, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(0, () => attempt('a3', () => (async () => { for await (const v of n2) log('value', v); })()));
at(0, () => attempt('a4', () => r1c.close()));
at(0, () => attempt('a5', () => r1c.desiredSize));
}],
[35, () => {
const n2 = new stream.Transform({ objectMode: true, highWaterMark: 1, transform(chunk, _, done) { this.push(chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const t1 = stream.Duplex.toWeb(n2);
const writer3 = t1.writable.getWriter();
at(1, () => attempt('a4', () => (async () => { for (const v of 'xyz') { await writer3.ready; await attempt(v, () => writer3.write(v)); } await writer3.close(); })()));
at(0, () => attempt('a5', () => writer3.close()));
at(1, () => attempt('a6', () => writer3.releaseLock()));
at(0, () => attempt('a7', () => writer3.closed));
let w8c;
const w8 = new WritableStream({ async start(c) { log('w8.start', ''); w8c = c; c.signal.onabort = () => log('w8 signal');  },
  write(chunk) { log('w8.write', chunk);   },
  close() { log('w8.close', '');   },
   }, { highWaterMark: 0 });
at(0, () => attempt('a9', () => t1.readable.pipeTo(w8, { preventClose: true, })));
}],
[36, () => {
const t1 = new TransformStream({
   }, undefined, { highWaterMark: 1 });
const n2 = stream.Duplex.fromWeb(t1, { objectMode: true, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(8, () => attempt('a3', () => void n2.destroy()));
at(4, () => attempt('a4', () => { n2.write('p', (e) => log('written', e));n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
at(0, () => attempt('a5', () => (async () => { for await (const v of n2) log('value', v); })()));
}],
[37, () => {
const n2 = stream.Readable.from(['a', 'b', 'c'], { objectMode: false, highWaterMark: 16 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const r1 = stream.Readable.toWeb(n2);
let w3c;
const w3 = new WritableStream({ start(c) { log('w3.start', ''); w3c = c;   },
  async write(chunk) { log('w3.write', chunk);   },
  async close() { log('w3.close', '');   },
   }, { highWaterMark: 0 });
at(0, () => attempt('a4', () => r1.pipeTo(w3, {  })));
}],
[38, () => {
const n2 = new stream.Writable({ objectMode: false, highWaterMark: 16, write(chunk, _, done) { log('write', chunk); process.nextTick(done); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const w1 = stream.Writable.toWeb(n2);
const writer3 = w1.getWriter();
at(0, () => attempt('a4', () => (async () => { for (const v of 'xyz') { await writer3.ready; attempt(v, () => writer3.write(v)); } await writer3.close(); })()));
at(0, () => attempt('a5', () => writer3.abort('dropped')));
at(0, () => attempt('a6', () => writer3.ready));
}],
[39, () => {
const t1 = new TransformStream({
  transform(chunk, c) { log('t1.transform', chunk); c.enqueue(chunk);  },
  flush(c) { log('t1.flush', '');   },
   }, { highWaterMark: 1 }, { highWaterMark: 1 });
const n2 = stream.Duplex.fromWeb(t1, { objectMode: true, highWaterMark: 1 });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
at(1, () => attempt('a3', () => void n2.destroy()));
at(0, () => attempt('a4', () => { n2.write('p', (e) => log('written', e));n2.write('q', (e) => log('written', e));n2.write('r', (e) => log('written', e)); n2.end(); }));
at(1, () => attempt('a5', () => void n2.on('data', (chunk) => log('data', chunk))));
}],
[40, () => {
const n2 = new stream.Transform({ objectMode: false, highWaterMark: 2, transform(chunk, _, done) { this.push(chunk); done(); } });
for (const name of ['end', 'finish', 'close', 'error']) n2.on(name, (e) => log('n2', name, e));
const t1 = stream.Duplex.toWeb(n2);
const writer3 = t1.writable.getWriter();
at(3, () => attempt('a4', () => (async () => { for (const v of 'xyz') { await writer3.ready; await attempt(v, () => writer3.write(v)); } await writer3.close(); })()));
at(3, () => attempt('a5', () => writer3.abort('dropped')));
at(0, () => attempt('a6', () => writer3.closed));
let w7c;
const w7 = new WritableStream({ start(c) { log('w7.start', ''); w7c = c;   },
  write(chunk) { log('w7.write', chunk);  return wait(0); },
  close() { log('w7.close', '');   },
   }, { highWaterMark: 0 });
const s8 = new AbortController();
at(4, () => attempt('a9', () => s8.abort('aborted')));
at(4, () => attempt('a10', () => t1.readable.pipeTo(w7, { preventCancel: true, signal: s8.signal })));
}]
]);
