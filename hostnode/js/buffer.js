'use strict';
// Buffer and the ways to make one. Its methods are under internal/buffer.

const { atob, btoa } = require('engine/base64');
const native = require('engine/encoding');
const { leavePool } = require('engine/runtime');
const { checkBytes, checkSize, outOfBounds, position } = require('internal/buffer/checks');
const { bytesOf, encode, lookUpEncoding } = require('internal/buffer/encodings');
const quirks = require('internal/quirks/libraries');

const errors = () => require('internal/errors');

// Instances come from this class, since Buffer itself is a deprecated function that can be called without `new`.
class FastBuffer extends Uint8Array {}

const DEPRECATION =
  'Buffer() is deprecated due to security and usability issues. ' +
  'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';

const withOldContent = (buffer) =>
  Uint8Array.prototype.fill.call(buffer, require('engine/made-up').oneOf('memory', 0, 0x55, 1, 0xff));

function Buffer(value, encodingOrOffset, length) {
  require('internal/scheduling').warnOfDeprecation('DEP0005', DEPRECATION);
  if (typeof value !== 'number') return Buffer.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw errors().invalidArgType('string', 'string', value);
  return Buffer.alloc(value);
}

Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { get: () => FastBuffer, configurable: true });
Buffer.prototype = FastBuffer.prototype;
Buffer.prototype.constructor = Buffer;
Object.assign(Buffer.prototype, require('internal/buffer/numbers'), require('internal/buffer/methods'));
for (const [name, field] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Buffer.prototype, name, {
    enumerable: true,
    get() {
      return ArrayBuffer.isView(this) ? this[field] : undefined;
    },
  });
}

// Small buffers share an ArrayBuffer, which a snippet sees through `.buffer`. A loose run does without it until one looks.
let pool;
let poolUsed = 0;

function allocate(size) {
  if (size < 1 || size >= Buffer.poolSize >>> 1) return new FastBuffer(size);
  if (leavePool) return leavePool(new FastBuffer(size));
  if (pool === undefined || poolUsed + size > pool.byteLength) {
    pool = new ArrayBuffer(Buffer.poolSize + quirks.bufferPoolPadding);
    poolUsed = 0;
    require('internal/messaging/marks').markAsUntransferable(pool);
  }
  const buffer = new FastBuffer(pool, poolUsed, size);
  poolUsed += Math.ceil(size / 8) * 8;
  return buffer;
}

function copyOf(arrayLike) {
  if (typeof arrayLike.length !== 'number' || !(arrayLike.length > 0)) return new FastBuffer(0);
  const buffer = allocate(arrayLike.length);
  buffer.set(arrayLike);
  return buffer;
}

function viewOf(arrayBuffer, byteOffset, length) {
  const start = Number(byteOffset) || 0;
  const available = arrayBuffer.byteLength - start;
  if (available < 0) throw outOfBounds('offset');
  const size = length === undefined ? available : Math.max(Number(length) || 0, 0);
  if (size > available) throw outOfBounds('length');
  return new FastBuffer(arrayBuffer, start, size);
}

// Returns undefined for an object that describes no bytes.
function fromObject(object, encodingOrOffset, length) {
  if (object instanceof ArrayBuffer) return viewOf(object, encodingOrOffset, length);
  if (object[Symbol.toStringTag] === 'SharedArrayBuffer') require('engine/runtime').refuse('a Buffer of shared memory');
  const inner = object.valueOf?.() ?? object;
  if (inner !== object && ['string', 'object'].includes(typeof inner)) return from(inner, encodingOrOffset, length);
  if (object.length !== undefined || object.buffer instanceof ArrayBuffer) return copyOf(object);
  if (object.type === 'Buffer' && Array.isArray(object.data)) return copyOf(object.data);
  const primitive = object[Symbol.toPrimitive]?.('string');
  return typeof primitive === 'string' ? from(primitive, encodingOrOffset) : undefined;
}

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    return copyOf(encode(value, (typeof encodingOrOffset === 'string' && encodingOrOffset) || 'utf8'));
  }
  const buffer = typeof value === 'object' && value !== null && fromObject(value, encodingOrOffset, length);
  if (buffer) return buffer;
  if (typeof value === 'number' && quirks.terseArgumentErrors) {
    const message = 'The "value" argument must not be of type number. Received type number';
    throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
  throw errors().invalidArgType('first argument', expected, value);
}

function copyBytesFrom(view, offset, length) {
  if (!view?.BYTES_PER_ELEMENT) throw errors().invalidArgType('view', 'TypedArray', view);
  const start = position(offset, 'offset', 0);
  return copyOf(bytesOf(view.subarray(start, start + position(length, 'length', Infinity))));
}

function concat(list, length) {
  const expected = quirks.terseArgumentErrors ? ['Array', 'Buffer', 'Uint8Array'] : undefined;
  if (!Array.isArray(list)) throw errors().invalidArgType('list', expected ?? 'Array', list);
  if (list.length === 0) return new FastBuffer(0);
  const bad = list.findIndex((part) => !(part instanceof Uint8Array));
  if (bad >= 0) throw errors().invalidArgType(`list[${bad}]`, expected ?? ['Buffer', 'Uint8Array'], list[bad]);
  const total = list.reduce((sum, part) => sum + part.length, 0);
  const joined = allocate(position(length, 'length', total));
  let filled = 0;
  for (const part of list) filled += Buffer.prototype.copy.call(part, joined, filled);
  return joined;
}

// For hex and base64 Node estimates from the length alone, as if every character were valid.
function byteLength(value, encodingName) {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value.byteLength;
  if (typeof value !== 'string') throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  const encoding = lookUpEncoding(encodingName) ?? 'utf8';
  if (encoding === 'hex') return value.length >>> 1;
  if (encoding.startsWith('base64')) return (value.replace(/={1,2}$/, '').length * 3) >>> 2;
  return encode(value, encoding).length;
}

Object.assign(Buffer, {
  poolSize: quirks.bufferPoolSize,
  from,
  ...(quirks.hasCopyBytesFrom && { copyBytesFrom }),
  alloc(size, fill, encoding) {
    checkSize(size);
    const buffer = new FastBuffer(size);
    return fill === undefined || buffer.length === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
  },
  allocUnsafe(size) {
    checkSize(size);
    return withOldContent(allocate(size));
  },
  allocUnsafeSlow: (size) => withOldContent(Buffer.alloc(size)),
  of: (...bytes) => new FastBuffer(bytes),
  isBuffer: (value) => value instanceof Buffer,
  compare(first, second) {
    checkBytes(first, 'buf1');
    checkBytes(second, 'buf2');
    return native.compare(first, second);
  },
  isEncoding: (name) => typeof name === 'string' && lookUpEncoding(name) !== undefined,
  concat,
  byteLength,
});

function inputBytes(input) {
  if (input instanceof ArrayBuffer || input?.BYTES_PER_ELEMENT) return bytesOf(input);
  throw errors().invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

module.exports = {
  Buffer,
  isUtf8: (input) => native.isUtf8(inputBytes(input)),
  isAscii: (input) => inputBytes(input).every((byte) => byte < 0x80),
  kMaxLength: quirks.bufferMaxLength,
  kStringMaxLength: quirks.stringMaxLength,
  btoa,
  atob,
  constants: Object.freeze({ MAX_LENGTH: quirks.bufferMaxLength, MAX_STRING_LENGTH: quirks.stringMaxLength }),
  INSPECT_MAX_BYTES: 50,
};

for (const name of ['Blob', 'File']) {
  const get = () => require('engine/blob')[name];
  Object.defineProperty(module.exports, name, { get, enumerable: true, configurable: true });
}
