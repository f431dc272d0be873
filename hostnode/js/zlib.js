'use strict';
// Of zlib there are only the constants that packages read as they load, and classes that nothing is an instance of.

const { refuse } = require('engine/runtime');
const { major } = require('internal/profile');

const numbered = (prefix, names) => Object.fromEntries(names.map((name, value) => [prefix + name, value]));

const known = {
  ...numbered('Z_', ['NO_FLUSH', 'PARTIAL_FLUSH', 'SYNC_FLUSH', 'FULL_FLUSH', 'FINISH', 'BLOCK']),
  ...numbered('BROTLI_OPERATION_', ['PROCESS', 'FLUSH', 'FINISH', 'EMIT_METADATA']),
  ...numbered('ZSTD_e_', ['continue', 'flush', 'end']),
};

function constant(target, name) {
  if (!Object.hasOwn(known, name)) refuse(`zlib.constants.${String(name)}`);
  return name.startsWith('ZSTD') && major < 22 ? undefined : known[name];
}

const refuseWhole = () => refuse('this use of zlib.constants');

exports.constants = new Proxy(
  { [Symbol.for('nodejs.util.inspect.custom')]: refuseWhole },
  { get: constant, has: refuseWhole, ownKeys: refuseWhole },
);

for (const name of ['Deflate', 'DeflateRaw', 'Gunzip', 'Gzip', 'Inflate', 'InflateRaw', 'Unzip']) {
  exports[name] = require('native/surface').unusedClass(`zlib.${name}`);
}
