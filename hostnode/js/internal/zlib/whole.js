'use strict';
// The functions that take all of their input at once.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/buffer/encodings');
const { charge } = require('internal/crypto/work');
const { validateFunction, validateInteger } = require('internal/validate');
const { kCodec } = require('internal/zlib/stream');
const native = require('native/zlib');

const errors = () => require('internal/errors');

// For each byte.
const CRC_MS = 0.3e-6;

const isArrayBuffer = (value) => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;
const isBinary = (value) => ArrayBuffer.isView(value) || (typeof value === 'object' && isArrayBuffer(value));
const toBytes = (data) => (typeof data === 'string' ? Buffer.from(data) : bytesOf(data));

// The output of a stream so far.
class Collected {
  #chunks = [];
  #length = 0;

  constructor(stream) {
    this.stream = stream;
    stream[kCodec].isCollected = true;
  }

  // Returns an error once there is too much.
  add(chunk) {
    const { maxOutputLength } = this.stream[kCodec].settings;
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    if (this.#length <= maxOutputLength) return null;
    this.stream.close();
    const message = `Cannot create a Buffer larger than ${maxOutputLength} bytes`;
    return errors().coded(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }

  result() {
    const buffer = this.#chunks.length === 1 ? this.#chunks[0] : Buffer.concat(this.#chunks, this.#length);
    return this.stream[kCodec].settings.givesInfo ? { buffer, engine: this.stream } : buffer;
  }
}

function processInPool(stream, data, callback) {
  validateFunction(callback, 'callback');
  const collected = new Collected(stream);
  const fail = (error) => {
    stream.removeAllListeners('end');
    callback.call(stream, error);
  };
  stream.on('data', (chunk) => {
    const error = collected.add(chunk);
    if (error) fail(error);
  });
  stream.on('error', fail);
  stream.on('end', () => {
    stream.close();
    callback.call(stream, null, collected.result());
  });
  stream.end(isBinary(data) && !Buffer.isBuffer(data) ? bytesOf(data) : data);
}

function processNow(stream, data) {
  if (typeof data !== 'string' && !isBinary(data)) {
    throw errors().invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], data);
  }
  const [input, codec, collected] = [toBytes(data), stream[kCodec], new Collected(stream)];
  let workMs = 0;
  let failure = null;
  codec.isSynchronous = true;
  for (let hasMore = true; hasMore && !failure;) {
    const part = codec.process(input, stream.bytesWritten, codec.settings.flushOfEnd);
    if (part.error) stream.on('error', () => {}).destroy(part.error);
    failure = part.error ?? (part.output && collected.add(part.output));
    stream.bytesWritten += part.read;
    workMs += part.workMs;
    hasMore = part.hasFilled;
  }
  charge(workMs);
  if (failure) throw failure;
  return collected.result();
}

function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw errors().invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateInteger(value, 'value', 0, 2 ** 32 - 1);
  const bytes = toBytes(data);
  charge(bytes.length * CRC_MS);
  return native.crc32(bytes, value);
}

module.exports = { crc32, processInPool, processNow };
