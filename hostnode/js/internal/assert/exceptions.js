'use strict';
// assert.throws, assert.rejects and their opposites.

const { inspect, kindOf } = require('engine/inspect');
const { AssertionError, failExplained } = require('internal/assert/assertion-error');
const { isDeepStrictEqual } = require('internal/assert/deep-equal');
const { coded, describeReceived, invalidArgType, invalidArgValue } = require('internal/errors');
const quirks = require('internal/quirks/libraries');
const { validateFunction } = require('internal/validate');

const NOTHING_THROWN = Symbol('nothing thrown');

const isObject = (value) => typeof value === 'object' && value !== null;
const isRegExp = (value) => kindOf(value) === 'RegExp';
const isErrorClass = (fn) => Object.prototype.isPrototypeOf.call(Error, fn);
const isPromiseLike = (value) =>
  isObject(value) && typeof value.then === 'function' && typeof value.catch === 'function';
const nounFor = (operator) => (/reject/i.test(operator) ? 'rejection' : 'exception');

function thrownBy(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

async function rejectionOf(source) {
  const isFunction = typeof source === 'function';
  const promise = isFunction ? source() : source;
  if (!isPromiseLike(promise)) {
    if (!isFunction) throw invalidArgType('promiseFn', ['Function', 'Promise'], source);
    const message = 'Expected instance of Promise to be returned from the "promiseFn" function but got';
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `${message} ${describeReceived(promise)}.`);
  }
  try {
    await promise;
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

function explainWrongClass(actual, Expected) {
  const start = `The error is expected to be an instance of "${Expected.name}". Received `;
  if (!(actual instanceof Error)) return `${start}"${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === Expected.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return start + received + (actual.message ? `\n\nError message:\n\n${actual.message}` : '');
}

function explainVerdict(actual, validator, verdict) {
  const name = validator.name ? `"${validator.name}" ` : '';
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

// Tests against a RegExp, a class or a validating function. Returns nothing on a match, else a function that says why.
function objectionTo(actual, expected) {
  if (isRegExp(expected)) {
    const text = String(actual);
    if (expected.test(text)) return undefined;
    return () => `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(text)}\n`;
  }
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return () => explainWrongClass(actual, expected);
  const verdict = expected.call({}, actual);
  return verdict === true ? undefined : () => explainVerdict(actual, expected, verdict);
}

// The name of this class shows in the diff.
class Comparison {}

function checkProperties(actual, expected, message, operator) {
  const failWithDiff = (left, right) => {
    const error = new AssertionError({ actual: left, expected: right, message, operator: 'deepStrictEqual' });
    throw Object.assign(error, { actual, expected, operator });
  };
  if (!isObject(actual)) failWithDiff(actual, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0 && !quirks.assertWordingIsTerse)
    throw invalidArgValue('error', expected, 'may not be an empty object');

  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    const matchesPattern =
      typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].test(actual[key]);
    wanted[key] = matchesPattern ? actual[key] : expected[key];
  }
  if (isDeepStrictEqual(found, wanted)) return;
  if (!message) failWithDiff(found, wanted);
  throw message instanceof Error ? message : new AssertionError({ actual, expected, message, operator });
}

function checkUnambiguous(actual, message) {
  if ((isObject(actual) ? actual.message : actual) !== message) return;
  const detail = `The error ${isObject(actual) ? 'message ' : ''}"${message}" is identical to the message.`;
  throw coded(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "error/message" argument is ambiguous. ${detail}`);
}

function expectError(operator, actual, args) {
  const hasOnlyMessage = typeof args[0] === 'string' && args.length === 1;
  if (hasOnlyMessage) checkUnambiguous(actual, args[0]);
  const [expected, message] = hasOnlyMessage ? [undefined, args[0]] : args;
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  if (actual === NOTHING_THROWN) {
    const details = (expected?.name ? ` (${expected.name})` : '') + (message ? `: ${message}` : '.');
    throw new AssertionError({ expected, operator, message: `Missing expected ${nounFor(operator)}${details}` });
  }
  if (!expected) return;
  if (typeof expected !== 'function' && !isRegExp(expected)) {
    checkProperties(actual, expected, message, operator);
    return;
  }
  const explain = objectionTo(actual, expected);
  if (explain && quirks.assertRethrowsUnexpectedError) throw actual;
  if (explain) failExplained({ actual, expected, operator }, message, explain);
}

function expectNoError(operator, actual, args) {
  if (actual === NOTHING_THROWN) return;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && typeof expected !== 'function' && !isRegExp(expected)) {
    throw invalidArgType('expected', ['Function', 'RegExp'], expected);
  }
  if (expected && objectionTo(actual, expected)) throw actual;
  const text = `Got unwanted ${nounFor(operator)}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  throw new AssertionError({ actual, expected, operator, message: text });
}

module.exports = {
  throws(fn, ...args) {
    expectError('throws', thrownBy(fn), args);
  },
  async rejects(source, ...args) {
    expectError('rejects', await rejectionOf(source), args);
  },
  doesNotThrow(fn, ...args) {
    expectNoError('doesNotThrow', thrownBy(fn), args);
  },
  async doesNotReject(source, ...args) {
    expectNoError('doesNotReject', await rejectionOf(source), args);
  },
};
