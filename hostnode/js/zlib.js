'use strict';
// Many packages load zlib and never use it, so its streams load on first use.

const { onFirstRead } = require('engine/made-up');
const { codes, constants, known } = require('internal/zlib/constants');

const classes = () => require('internal/zlib/stream').classes;
const whole = () => require('internal/zlib/whole');

exports.crc32 = function crc32(data, value) {
  return whole().crc32(data, value);
};

const NAMES = 'Deflate Inflate Gzip Gunzip DeflateRaw InflateRaw Unzip BrotliCompress BrotliDecompress';

for (const name of NAMES.split(' ')) {
  const create = (options) => new (classes()[name])(options);
  const verb = name[0].toLowerCase() + name.slice(1);
  onFirstRead(exports, name, () => classes()[name]);
  exports[`create${name}`] = create;
  exports[verb] = function asyncBufferWrapper(data, options, callback) {
    if (typeof options === 'function') whole().processInPool(create(), data, options);
    else whole().processInPool(create(options), data, callback);
  };
  exports[`${verb}Sync`] = function syncBufferWrapper(data, options) {
    return whole().processNow(create(options), data);
  };
}

Object.assign(exports, { constants, codes });

for (const [name, value] of Object.entries(known)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(exports, name, { value, configurable: true });
}
