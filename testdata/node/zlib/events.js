// The order of a stream's events, ticks and microtasks.
const zlib = require('zlib');

const text = 'the quick brown fox '.repeat(3000);
const bytes = (hex) => Buffer.from(hex, 'hex');
const HELLO = bytes('1f8b0800000000000003cb48cdc9c9070086a6103605000000');

// The streams work side by side.
const lines = [];
process.on('exit', () => lines.forEach((line) => console.log(line())));

function watch(name, stream, drive) {
  const events = [];
  const note = (event) => {
    events.push(event);
    process.nextTick(() => events.push('t'));
    queueMicrotask(() => events.push('m'));
  };
  const isExact = !/^(Gzip|Deflate|BrotliCompress)/.test(name);
  stream.on('data', (chunk) => note(isExact ? `data(${chunk.length})` : 'data'));
  stream.on('error', (error) => note(`${error.code} ${error.message}`));
  for (const event of ['finish', 'end', 'close', 'drain']) stream.on(event, () => note(event));
  drive(stream, (label) => (error) => note(error ? `${label} ${error.code}` : label));
  lines.push(() => `${name}: ${events.join(' ')}`);
}
const run = (name, drive, options) => watch(name, zlib[`create${name}`](options), drive);

(async () => {
  for (const name of ['Gzip', 'Deflate', 'DeflateRaw', 'BrotliCompress']) {
    run(name, (z, note) => z.end(note('ended')));
    run(name, (z, note) => z.end('a', note('ended')));
    run(name, (z, note) => {
      z.write('a', note('a'));
      z.flush(note('flushed'));
      z.flush(note('again'));
      z.write('b', note('b'));
      z.end('c');
      z.flush(note('late'));
    });
    run(name, (z, note) => z.write(text, () => z.flush(() => z.flush(() => z.close(note('closed'))))));
    run(name, (z, note) => (z.write('a', note('a')), z.write('b', note('b')), z.destroy()));
  }
  run('Deflate', (z, note) => z.write('a', () => z.params(1, 0, () => z.params(1, 0, () => z.end('b', note('b'))))));
  run('Gzip', (z) => (z.write('a'), z.write('b'), z.end()), { flush: zlib.constants.Z_SYNC_FLUSH });
  run('Gunzip', (z) => z.end(zlib.gzipSync(text)));
  run('Gunzip', (z) => z.end(zlib.gzipSync(text.slice(0, 16384))));
  run('Inflate', (z) => z.end(zlib.deflateSync(text.slice(0, 200))), { chunkSize: 64 });
  run('BrotliDecompress', (z) => z.end(zlib.brotliCompressSync(text)));
  run('Gunzip', (z) => (HELLO.forEach((byte) => z.write(Buffer.of(byte))), z.end()));
  run('Unzip', (z) => (z.write(HELLO), z.end(Buffer.concat([HELLO, HELLO]))));
  run('Gunzip', (z, note) => z.write(Buffer.concat([HELLO, Buffer.alloc(3)]), () => z.end(note('ended'))));
  run('Gunzip', (z, note) => z.end(HELLO.subarray(0, 14), note('ended')));
  run('Gunzip', (z) => z.end(HELLO.subarray(0, 14)), { finishFlush: zlib.constants.Z_SYNC_FLUSH });
  run('Gunzip', (z, note) => (z.write('not gzip', note('a')), z.write('b', note('b'))));
  run('BrotliDecompress', (z) => z.end('garbage here'));

  // With nobody reading, it stops once the read side is full.
  const paused = zlib.createGunzip({ highWaterMark: 20000 });
  paused.end(zlib.gzipSync(text.repeat(3)));
  await new Promise((resolve) => {
    const { push } = paused;
    paused.push = (chunk) => push.call(paused, chunk) || resolve();
  });
  await new Promise((resolve) => zlib.gzip('a while', resolve));
  console.log('paused', paused.readableLength);
  let length = 0;
  for await (const chunk of paused) length += chunk.length;
  console.log('read', length);
})();
