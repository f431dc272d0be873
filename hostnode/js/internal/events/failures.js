'use strict';
// What an EventEmitter does when something goes wrong.

const { inspect } = require('engine/inspect');
const { coded, outOfRange } = require('internal/errors');
const quirks = require('internal/quirks/libraries');
const { validateNumber } = require('internal/validate');

const kRejection = Symbol.for('nodejs.rejection');

function describe(value) {
  try {
    return inspect(value);
  } catch {
    return value;
  }
}

function unhandledError(value) {
  if (value instanceof Error) return value;
  const error = coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${describe(value)})`);
  error.context = value;
  return error;
}

function warnOfLeak(emitter, type, count, limit) {
  const where = quirks.leakWarningNamesEmitter ? ` to ${inspect(emitter, { depth: -1 })}` : '';
  const maximum = quirks.leakWarningNamesLimit ? ` MaxListeners is ${limit}.` : '';
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added${where}.${maximum} ` +
      'Use emitter.setMaxListeners() to increase limit',
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

function rejectLimit(limit, name) {
  if (!quirks.badListenerLimitIsAlwaysRangeError) validateNumber(limit, name, 0);
  throw outOfRange(name === 'setMaxListeners' ? 'n' : name, 'a non-negative number', limit);
}

// A listener's rejection becomes an 'error' event, one microtask and then one tick later.
function captureRejection(emitter, kCapture, result, type, args) {
  function emitRejection(reason) {
    if (typeof emitter[kRejection] === 'function') {
      emitter[kRejection](reason, type, ...args);
      return;
    }
    // Capturing is off meanwhile, or an 'error' listener that rejects would be called for ever.
    const wasCapturing = emitter[kCapture];
    emitter[kCapture] = false;
    try {
      emitter.emit('error', reason);
    } finally {
      emitter[kCapture] = wasCapturing;
    }
  }

  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (reason) => {
      process.nextTick(emitRejection, reason);
    });
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { captureRejection, rejectLimit, unhandledError, warnOfLeak };
