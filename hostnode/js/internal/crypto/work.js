'use strict';
// What the parts of crypto share: their inputs, and the time that their work takes.

const pool = require('native/pool');
const quirks = require('internal/quirks/io');
const { bytesOf, encode, lookUpEncoding } = require('internal/buffer/encodings');

// Results are really computed, so there has to be a limit.
const MOST_WORK_MS = 20000;
const SMALLEST_BLOCK_MS = 0.5;

const isBinary = (value) =>
  ArrayBuffer.isView(value) || (quirks.cryptoTakesArrayBuffers && value instanceof ArrayBuffer);

const BINARY_TYPES = [...(quirks.cryptoTakesArrayBuffers ? ['ArrayBuffer'] : []), 'Buffer', 'TypedArray', 'DataView'];

// Bytes are copied, since the snippet may change them while the pool works.
function toBytes(value, name, { encoding, types = BINARY_TYPES } = {}) {
  if (typeof value === 'string') return encode(value, lookUpEncoding(encoding));
  if (ArrayBuffer.isView(value) || (isBinary(value) && types.includes('ArrayBuffer'))) return bytesOf(value).slice();
  throw require('internal/errors').invalidArgType(name, ['string', ...types], value);
}

function toCallback(callback) {
  return typeof callback === 'function' ? callback : require('internal/fs/arguments').toCallback(callback, 'callback');
}

function checkAffordable(name, workMs) {
  if (workMs > MOST_WORK_MS) require('engine/runtime').refuse(`a crypto.${name} of more than ${MOST_WORK_MS / 1000} s`);
}

// Small amounts count with the code around them: a blocking call is a duration that a search has to vary.
const charge = (workMs) => (workMs < SMALLEST_BLOCK_MS ? pool.work(workMs) : pool.block(workMs));

// A job is { workMs, compute }.
function runNow(name, { workMs, compute }) {
  checkAffordable(name, workMs);
  charge(workMs);
  return compute();
}

function runInPool(name, { workMs, compute }, callback) {
  checkAffordable(name, workMs);
  pool.submit(`${name} callback`, 1, workMs, () => callback(null, compute()));
}

module.exports = { BINARY_TYPES, charge, isBinary, runInPool, runNow, toBytes, toCallback };
