'use strict';
// Checks and converts the arguments of fs functions.

const native = require('native/fs');
const quirks = require('internal/quirks/io');

const errors = () => require('internal/errors');
const validate = () => require('internal/validate');
const encodings = () => require('internal/buffer/encodings');

const MAX_DESCRIPTOR = 2 ** 31 - 1;

function toPath(value, name = 'path') {
  let path = value;
  if (value instanceof Uint8Array) path = encodings().decode(value, 'utf8');
  else if (value?.href && value.protocol) path = require('url').fileURLToPath(value);
  if (typeof path !== 'string') throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  if (path.includes('\0')) {
    const kinds = quirks.nullByteErrorNamesUrl ? 'a string, Uint8Array, or URL' : 'a string or Uint8Array';
    throw errors().invalidArgValue(name, value, `must be ${kinds} without null bytes`);
  }
  return path;
}

const isWhole = (value) => typeof value === 'number' && value >>> 0 === value;

// In a loose run the snippet holds something opaque in place of the number.
const numberOf = (value) => (native.isLoose ? (native.numberBehind(value) ?? value) : value);

const isDescriptor = (value) => isWhole(numberOf(value));

function toDescriptor(given) {
  const fd = numberOf(given);
  if (!isWhole(fd) || fd > MAX_DESCRIPTOR) validate().validateInteger(fd, 'fd', 0, MAX_DESCRIPTOR);
  return fd;
}

function toCallback(callback, name = 'cb') {
  if (typeof callback === 'function') return callback;
  if (quirks.hasOptionErrorCodes)
    throw errors().coded(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  throw errors().invalidArgType(name, 'Function', callback);
}

function invalidOption(code, name, value) {
  return errors().coded(TypeError, code, `The value "${String(value)}" is invalid for option "${name}"`);
}

function invalidEncoding(encoding) {
  if (quirks.hasOptionErrorCodes) return invalidOption('ERR_INVALID_OPT_VALUE_ENCODING', 'encoding', encoding);
  const [name, value] = quirks.encodingErrorSwapsWords ? [encoding, 'encoding'] : ['encoding', encoding];
  return errors().invalidArgValue(name, value, 'is invalid encoding');
}

// A string stands for { encoding }.
function toOptions(given) {
  if (given === null || given === undefined || typeof given === 'function') return {};
  if (typeof given !== 'string' && typeof given !== 'object') {
    throw errors().invalidArgType('options', ['string', 'Object'], given);
  }
  const options = typeof given === 'string' ? { encoding: given } : { ...given };
  const { encoding } = options;
  if (encoding && encoding !== 'buffer' && !encodings().lookUpEncoding(encoding)) throw invalidEncoding(encoding);
  if (!quirks.hasSignals) options.signal = undefined;
  if (options.signal !== undefined) validate().validateAbortSignal(options.signal, 'options.signal');
  return options;
}

function toFlags(flags) {
  if (typeof flags === 'number') return flags;
  if (flags === null || flags === undefined || flags === 'r') return 0;
  const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_TRUNC, O_WRONLY } = require('internal/fs/constants');
  if (typeof flags !== 'string' || !/^(r|rs|sr|w|wx|xw|a|ax|xa|as|sa)\+?$/.test(flags)) {
    if (quirks.hasOptionErrorCodes) throw invalidOption('ERR_INVALID_OPT_VALUE', 'flags', flags);
    throw errors().invalidArgValue('flags', flags);
  }
  const when = (letter, bits) => (flags.includes(letter) ? bits : 0);
  const access = when('+', O_RDWR) || when('w', O_WRONLY) || when('a', O_WRONLY);
  return access | when('w', O_CREAT | O_TRUNC) | when('a', O_CREAT | O_APPEND) | when('x', O_EXCL);
}

function toMode(mode, fallback) {
  if (mode === null || mode === undefined) return fallback;
  if (typeof mode === 'string') {
    if (/^[0-7]+$/.test(mode)) return parseInt(mode, 8) & 0o777;
    throw errors().invalidArgValue('mode', mode, 'must be a 32-bit unsigned integer or an octal string');
  }
  validate().validateInteger(mode, 'mode', 0, 2 ** 32 - 1);
  return mode & 0o777;
}

function toBytes(data, encoding, name, form) {
  if (ArrayBuffer.isView(data)) return encodings().bytesOf(data);
  const hasOwnToString = typeof data === 'object' && data !== null && Object.hasOwn(data, 'toString');
  const converts = quirks.stringifiesAnyData || (quirks.stringifiesOwnToString && hasOwnToString && form !== 'promise');
  if (typeof data !== 'string' && !converts) {
    throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  return encodings().encode(String(data), encoding || 'utf8');
}

// A name as the encoding option asks for it.
function encodeName(name, encoding) {
  if (!encoding) return name;
  const bytes = require('buffer').Buffer.from(name);
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

module.exports = { encodeName, isDescriptor, toBytes, toCallback, toDescriptor, toFlags, toMode, toOptions, toPath };
