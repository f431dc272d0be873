'use strict';
// Buffer's methods on text and ranges of bytes.

const native = require('engine/encoding');
const { checkBytes, outOfBounds, position } = require('internal/buffer/checks');
const { bytesOf, decode, encode, encodingNamed } = require('internal/buffer/encodings');
const quirks = require('internal/quirks/libraries');

const errors = () => require('internal/errors');
const { fill: fillWithByte, subarray: typedSubarray } = Uint8Array.prototype;

const range = (bytes, start, end) => typedSubarray.call(bytes, start, end);
const notNegative = (index) => Math.max(Math.trunc(index) || 0, 0);

function toString(encoding, start = 0, end = this.length) {
  const bytes = range(this, notNegative(start), notNegative(end));
  return bytes.length === 0 ? '' : decode(bytes, encoding);
}

// How many of `bytes` fit in `room` without splitting a character.
function fittingLength(bytes, room, encoding) {
  if (bytes.length <= room) return bytes.length;
  if (encoding === 'utf16le') return room - (room % 2);
  let length = room;
  while (encoding === 'utf8' && (bytes[length] & 0xc0) === 0x80) length--;
  return length;
}

// The encoding may stand in for any of the optional positions before it.
function splitOffEncoding(args, positions) {
  const index = args.findIndex((arg, i) => typeof arg === 'string' || i === positions);
  return index < 0 ? [undefined, ...args] : [args[index], ...args.slice(0, index)];
}

function write(text, ...args) {
  const [name, offset, length] = splitOffEncoding(args[0] === undefined ? [] : args, 2);
  const start = position(offset, 'offset', 0, this.length);
  const room = Math.min(position(length, 'length', Infinity, this.length), this.length - start);
  const encoding = encodingNamed(name || 'utf8');
  if (typeof text !== 'string') throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
  const bytes = encode(text, encoding);
  const count = fittingLength(bytes, room, encoding);
  this.set(range(bytes, 0, count), start);
  return count;
}

function fill(value, ...args) {
  const isText = typeof value === 'string';
  const [encoding, offset, end] = isText ? splitOffEncoding(args, 2) : [undefined, ...args];
  const pattern = isText ? encode(value, encoding || 'utf8') : ArrayBuffer.isView(value) && bytesOf(value);
  const start = position(offset, 'offset', 0);
  const area = range(this, start, offset === undefined ? undefined : position(end, 'end', this.length, this.length));
  if (!pattern || value === '') fillWithByte.call(area, Number(value));
  else if (pattern.length === 1) fillWithByte.call(area, pattern[0]);
  else if (pattern.length === 0 && area.length > 0) throw errors().invalidArgValue('value', value);
  else for (let i = 0; i < area.length; i += pattern.length) area.set(range(pattern, 0, area.length - i), i);
  return this;
}

function copy(target, targetStart = 0, sourceStart = 0, sourceEnd = this.length) {
  if (!ArrayBuffer.isView(target)) checkBytes(target, 'target');
  const [to, from, end] = [targetStart, sourceStart, sourceEnd].map((index) => Math.floor(index) || 0);
  if (to < 0) throw errors().outOfRange('targetStart', '>= 0', to);
  if (from < 0 || from > this.length) throw errors().outOfRange('sourceStart', `>= 0 && <= ${this.length}`, from);
  if (end < 0) throw errors().outOfRange('sourceEnd', '>= 0', end);
  const room = range(bytesOf(target), to);
  const bytes = range(this, from, Math.min(end, from + room.length));
  room.set(bytes);
  return bytes.length;
}

function compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
  checkBytes(target, 'target');
  const part = (bytes, name, start, end) =>
    range(bytes, position(start, `${name}Start`, 0), position(end, `${name}End`, bytes.length, bytes.length));
  const theirs = part(target, 'target', targetStart, targetEnd);
  return native.compare(part(this, 'source', sourceStart, sourceEnd), theirs);
}

function needleOf(value, encoding) {
  if (typeof value === 'number') return Uint8Array.of(value);
  if (typeof value === 'string') return encode(value, encoding);
  if (value instanceof Uint8Array) return value;
  throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
}

function search(buffer, value, args, isForward) {
  const [encoding, offset] = splitOffEncoding(args, 1);
  const needle = needleOf(value, encoding);
  if (encoding !== undefined && encodingNamed(encoding) === 'utf16le') {
    require('engine/runtime').refuse('searching a Buffer in UTF-16');
  }
  let start = Math.trunc(offset);
  if (Number.isNaN(start)) start = isForward ? 0 : buffer.length;
  if (start < 0) start += buffer.length;
  if (needle.length === 0) return Math.min(Math.max(start, 0), buffer.length);
  if (!isForward) return start < 0 ? -1 : native.lastIndexOf(range(buffer, 0, start + needle.length), needle);
  start = Math.max(start, 0);
  const found = native.indexOf(range(buffer, start), needle);
  return found < 0 ? -1 : start + found;
}

function swapBytes(buffer, width) {
  if (buffer.length % width !== 0) {
    const message = `Buffer size must be a multiple of ${width * 8}-bits`;
    throw errors().coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
  }
  for (let i = 0; i < buffer.length; i += width) range(buffer, i, i + width).reverse();
  return buffer;
}

function describeProperties(buffer, options) {
  // Listing a typed array's keys lists every index, which is too slow for a large one.
  if (!options || buffer.length > 1 << 16) return [];
  const { inspect } = require('engine/inspect');
  const keys = Reflect.ownKeys(buffer).slice(buffer.length);
  const shown = keys.filter((key) => options.showHidden || Object.getOwnPropertyDescriptor(buffer, key).enumerable);
  const oneLine = { ...options, breakLength: Infinity, compact: true };
  return shown.map((key) => inspect({ [key]: buffer[key] }, oneLine).slice(2, -2));
}

function inspect(depth, options) {
  const limit = require('buffer').INSPECT_MAX_BYTES;
  const hidden = this.length - limit;
  let bytes = decode(range(this, 0, limit), 'hex').replace(/..(?!$)/g, '$& ');
  if (hidden > 0) bytes += ' ... ';
  if (hidden > 0 && quirks.printedBufferCountsHiddenBytes) bytes += `${hidden} more byte${hidden > 1 ? 's' : ''}`;
  return `<${this.constructor.name} ${[bytes, ...describeProperties(this, options)].filter(Boolean).join(', ')}>`;
}

const methods = {
  copy,
  toString,
  equals(other) {
    checkBytes(other, 'otherBuffer');
    return native.compare(this, other) === 0;
  },
  [Symbol.for('nodejs.util.inspect.custom')]: inspect,
  inspect,
  compare,
  indexOf(value, ...args) {
    return search(this, value, args, true);
  },
  lastIndexOf(value, ...args) {
    return search(this, value, args, false);
  },
  includes(value, ...args) {
    return search(this, value, args, true) >= 0;
  },
  fill,
  write,
  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },
  slice(start, end) {
    return range(this, start, end);
  },
  swap16() {
    return swapBytes(this, 2);
  },
  swap32() {
    return swapBytes(this, 4);
  },
  swap64() {
    return swapBytes(this, 8);
  },
  toLocaleString: toString,
};

for (const encoding of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  methods[`${encoding}Slice`] = function (start, end) {
    if (start > this.length || end > this.length) throw outOfBounds();
    return toString.call(this, encoding, start, end);
  };
  methods[`${encoding}Write`] = function (text, offset, length) {
    return write.call(this, text, offset ?? 0, length, encoding);
  };
}

module.exports = methods;
