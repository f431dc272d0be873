'use strict';
// Those of zlib and brotli. Of zstd there are only the ones that packages read as they load.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/zlib');

const known = {};

function number(prefix, first, step, names) {
  names.split(' ').forEach((name, i) => (known[prefix + name] = first + step * i));
}

function bound(name, least, usual, most, prefix = 'Z_') {
  Object.assign(known, { [`${prefix}MIN_${name}`]: least, [`${prefix}MAX_${name}`]: most });
  if (usual !== undefined) known[`${prefix}DEFAULT_${name}`] = usual;
}

number('Z_', 0, 1, 'OK STREAM_END NEED_DICT');
number('Z_', -1, -1, 'ERRNO STREAM_ERROR DATA_ERROR MEM_ERROR BUF_ERROR VERSION_ERROR');
const codes = { ...known };
for (const name of Object.keys(codes)) codes[codes[name]] = name;

number('Z_', 0, 1, 'NO_FLUSH PARTIAL_FLUSH SYNC_FLUSH FULL_FLUSH FINISH BLOCK');
number('Z_', -1, 1, 'DEFAULT_COMPRESSION NO_COMPRESSION BEST_SPEED');
number('Z_', 0, 1, 'DEFAULT_STRATEGY FILTERED HUFFMAN_ONLY RLE FIXED');
number('', 1, 1, 'DEFLATE INFLATE GZIP GUNZIP DEFLATERAW INFLATERAW UNZIP BROTLI_DECODE BROTLI_ENCODE');
bound('WINDOWBITS', 8, 15, 15);
bound('CHUNK', 64, 16384, Infinity);
bound('MEMLEVEL', 1, 8, 9);
bound('LEVEL', -1, -1, 9);

number('BROTLI_OPERATION_', 0, 1, 'PROCESS FLUSH FINISH EMIT_METADATA');
number('BROTLI_MODE_', 0, 1, 'GENERIC TEXT FONT');
number('BROTLI_PARAM_', 0, 1, 'MODE QUALITY LGWIN LGBLOCK DISABLE_LITERAL_CONTEXT_MODELING SIZE_HINT LARGE_WINDOW');
number('BROTLI_PARAM_', 7, 1, 'NPOSTFIX NDIRECT');
number('BROTLI_DECODER_PARAM_', 0, 1, 'DISABLE_RING_BUFFER_REALLOCATION LARGE_WINDOW');
bound('QUALITY', 0, 11, 11, 'BROTLI_');
bound('WINDOW_BITS', 10, undefined, 24, 'BROTLI_');
bound('INPUT_BLOCK_BITS', 16, undefined, 24, 'BROTLI_');
Object.assign(known, {
  Z_BEST_COMPRESSION: 9,
  BROTLI_DEFAULT_MODE: 0,
  BROTLI_DEFAULT_WINDOW: 22,
  BROTLI_LARGE_MAX_WINDOW_BITS: 30,
});
if (quirks.hasZstd) number('ZSTD_e_', 0, 1, 'continue flush end');

function constant(target, name) {
  if (Object.hasOwn(known, name)) return known[name];
  if (typeof name !== 'string') return undefined;
  const isReal = /^(BROTLI_DECODER_|ZLIB_VERNUM$)/.test(name) || (quirks.hasZstd && name.startsWith('ZSTD_'));
  return isReal ? refuse(`zlib.constants.${name}`) : undefined;
}

const refuseWhole = () => refuse('this use of zlib.constants');

const constants = new Proxy(
  { [Symbol.for('nodejs.util.inspect.custom')]: refuseWhole },
  { get: constant, has: refuseWhole, ownKeys: refuseWhole },
);

module.exports = { codes: Object.freeze(codes), constants, known };
