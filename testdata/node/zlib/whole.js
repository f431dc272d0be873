const { promisify } = require('util');
const zlib = require('zlib');

const text = 'round trip ✓ '.repeat(2000);
const PAIRS = ['gzip gunzip', 'gzip unzip', 'deflate inflate', 'deflate unzip', 'deflateRaw inflateRaw', 'brotliCompress brotliDecompress'];

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.errno, error.message);
  }
}

for (const level of [undefined, 0, 1, 5, 7, 9]) {
  console.log(zlib.gzipSync('a', { level }).toString('hex', 0, 10), zlib.deflateSync('a', { level, windowBits: 9 }).readUInt16BE());
}
attempt(() => zlib.gunzipSync(zlib.gzipSync(new Uint16Array([1, 2]))));
attempt(() => zlib.gunzipSync(zlib.gzipSync(new ArrayBuffer(0))));
attempt(() => Object.keys(zlib.gzipSync('a', { info: true })));
attempt(() => zlib.gzipSync(1));
attempt(() => zlib.gzip('a'));
attempt(() => zlib.gzip(1, () => {}));
for (const options of [{ level: 10 }, { level: '1' }, { chunkSize: 1 }, { windowBits: 8 }, { memLevel: Infinity }, { flush: 6 }]) {
  attempt(() => zlib.gzipSync('a', options));
}
attempt(() => zlib.brotliCompressSync('a', { params: { 99: 1 } }));
attempt(() => zlib.gunzipSync(''));
attempt(() => zlib.inflateSync(zlib.gzipSync('a')));
attempt(() => zlib.inflateSync(Buffer.from('78bb00000001', 'hex')));
attempt(() => zlib.brotliDecompressSync(Buffer.from('0b028068', 'hex')));
attempt(() => zlib.gunzipSync(zlib.gzipSync(text), { maxOutputLength: 100 }));
attempt(() => [zlib.crc32?.('hello', 1), zlib.codes[-5], zlib.Z_FINISH, zlib.constants.BROTLI_PARAM_NDIRECT, zlib.constants.OTHER]);
attempt(() => [zlib.createGzip() instanceof zlib.Gzip, zlib.createGzip() instanceof require('stream').Transform]);

(async () => {
  for (const [pack, unpack] of PAIRS.map((pair) => pair.split(' '))) {
    const restored = await promisify(zlib[unpack])(await promisify(zlib[pack])(text));
    console.log(pack, unpack, `${restored}` === text, `${zlib[`${unpack}Sync`](zlib[`${pack}Sync`](text))}` === text);
  }
  await promisify(zlib.gunzip)('plain').catch((error) => console.log(error.code, error.message));
  await promisify(zlib.gunzip)(zlib.gzipSync(text), { maxOutputLength: 100 }).catch((error) => console.log(error.code));
  const storage = new (require('async_hooks').AsyncLocalStorage)();
  const reused = storage.run('maker', zlib.createDeflate);
  for (const word of ['first', 'second']) {
    await storage.run('writer', () => new Promise((resolve) => (reused.write(word), reused.flush(() => resolve(console.log(storage.getStore()))))));
    console.log(`${zlib.inflateSync(reused.read(reused.readableLength), { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`);
    reused.reset();
  }
  zlib.deflateRaw('last words', () => console.log('text frame'));
  process.nextTick(() => console.log('close frame'));
})();
