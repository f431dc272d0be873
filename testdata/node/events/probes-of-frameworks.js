const url = require('url');
const { Readable, Writable } = require('stream');
console.log(require('tty').isatty(99), {} instanceof require('http2').Http2ServerRequest, {} instanceof require('zlib').Gzip, {} instanceof ReadableStream);
console.log({} instanceof url.Url, new url.Url().path, require('zlib').constants.Z_SYNC_FLUSH, require('zlib').constants.BROTLI_OPERATION_FLUSH);
console.log(Readable.from([])._readableState.decoder, new Writable()._writableState.errorEmitted);
for (const parts of [
  { protocol: 'http', hostname: '::1', port: 80, pathname: 'a?b', query: { x: [1, 2] }, hash: 'top' },
  { protocol: 'mailto:', host: 'example.test', auth: 'me' },
  { protocol: 'file', pathname: '/tmp' },
  { pathname: '/a', search: 'b#c' },
  { slashes: true, host: 'h' },
]) console.log(url.format(parts));
