'use strict';
// Random values, which come from the run's seed.

const native = require('native/crypto');
const madeUp = require('engine/made-up');
const { refuse } = require('engine/runtime');
const { randomUUID } = require('engine/uuid');
const quirks = require('internal/quirks/io');
const { bytesOf } = require('internal/buffer/encodings');
const { isBinary, runInPool, runNow, toCallback } = require('internal/crypto/work');
const { validateNumber } = require('internal/validate');

const errors = () => require('internal/errors');

const MAX_SIZE = 2 ** 31 - 1;
const MOST_BYTES = 2 ** 28;
const MEGABYTE_MS = 0.27;
const MAX_RANGE = 2 ** 48 - 1;
const INTEGERS_PER_BATCH = 1024;

function fillJob(target, offset = 0, size = undefined) {
  if (!isBinary(target)) {
    throw errors().invalidArgType(
      'buf',
      [...(quirks.cryptoTakesArrayBuffers ? ['ArrayBuffer'] : []), 'ArrayBufferView'],
      target,
    );
  }
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  validateNumber(offset, 'offset');
  const start = offset * unit;
  validateNumber(start, 'offset', 0, target.byteLength);
  if (size !== undefined) validateNumber(size, 'size', 0, MAX_SIZE);
  const end = size === undefined ? target.byteLength : start + size * unit;
  if (end > target.byteLength) throw errors().outOfRange('size + offset', `<= ${target.byteLength}`, end);
  const bytes = bytesOf(target).subarray(start, end);
  function compute() {
    native.fillRandomly(bytes);
    return target;
  }
  // A small amount is lost in the cost of a request.
  return { workMs: Math.floor(bytes.length / 1e5) * (MEGABYTE_MS / 10), compute, isEmpty: bytes.length === 0 };
}

function fillInPool(name, job, callback) {
  if (job.isEmpty && quirks.emptyFillAnswersAtOnce) callback(null, job.compute());
  else runInPool(name, job, callback);
}

function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MAX_SIZE);
  if (size > MOST_BYTES) refuse(`crypto.randomBytes of ${size} bytes`);
  const job = fillJob(require('buffer').Buffer.alloc(size >>> 0));
  return callback === undefined ? runNow('randomBytes', job) : fillInPool('randomBytes', job, toCallback(callback));
}

function randomFill(target, ...rest) {
  const found = rest.findIndex((value) => typeof value === 'function');
  const index = found < 0 ? 2 : found;
  fillInPool('randomFill', fillJob(target, ...rest.slice(0, index)), toCallback(rest[index]));
}

const randomFillSync = (target, offset, size) => runNow('randomFillSync', fillJob(target, offset, size));

// Node draws integers in batches. A callback waits for the pool only when the batch has run out.
let integersLeft = 0;
let waitingForBatch = [];

function drawLater(min, max, callback) {
  if (integersLeft > 0) {
    integersLeft--;
    require('internal/scheduling').nextTick(callback, undefined, madeUp.integer(min, max - 1));
  } else if (waitingForBatch.push([min, max, callback]) === 1) {
    runInPool('randomInt', { workMs: 0, compute: () => {} }, () => {
      const waiting = waitingForBatch;
      waitingForBatch = [];
      integersLeft = INTEGERS_PER_BATCH;
      for (const request of waiting) drawLater(...request);
    });
  }
}

function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) toCallback(callback);
  if (!Number.isSafeInteger(min)) throw errors().invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw errors().invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > MAX_RANGE) throw errors().outOfRange(hasMin ? 'max - min' : 'max', `<= ${MAX_RANGE}`, max - min);
  if (callback !== undefined) return drawLater(min, max, callback);
  integersLeft = (integersLeft || INTEGERS_PER_BATCH) - 1;
  return madeUp.integer(min, max - 1);
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
