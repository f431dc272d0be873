'use strict';
'use audit';
// The assert module.

const { inspect, kindOf } = require('engine/inspect');
const { AssertionError, failExplained, givenMessage } = require('internal/assert/assertion-error');
const { isDeepEqual, isDeepStrictEqual, looselyEqual } = require('internal/assert/deep-equal');
const { invalidArgType, missingArgs } = require('internal/errors');
const quirks = require('internal/quirks/libraries');

const named = (name, fn) => Object.defineProperty(fn, 'name', { value: name });

function truthiness(name) {
  const check = named(name, (...args) => {
    const [actual, ...rest] = args;
    if (actual) return;
    const facts = { actual, expected: true, operator: '==', stackStartFn: check };
    if (rest[0] !== undefined && rest[0] !== null) {
      throw new AssertionError({ ...facts, message: givenMessage(rest, actual, true) });
    }
    failExplained(facts, undefined, () =>
      args.length === 0 ? 'No value argument passed to `assert.ok()`' : require('internal/assert/call-source')(check),
    );
  });
  return check;
}

function comparison(name, holds, operator = name) {
  const check = named(name, (...args) => {
    if (args.length < 2 && !quirks.assertWordingIsTerse) throw missingArgs('actual', 'expected');
    const [actual, expected, ...rest] = args;
    if (holds(actual, expected)) return;
    const message = givenMessage(rest, actual, expected);
    throw new AssertionError({ actual, expected, operator, message, stackStartFn: check });
  });
  return check;
}

function matching(operator, shouldMatch, complaint) {
  const check = named(operator, (actual, expected, ...rest) => {
    if (kindOf(expected) !== 'RegExp') throw invalidArgType('regexp', 'RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === shouldMatch) return;
    failExplained({ actual, expected, operator, stackStartFn: check }, givenMessage(rest, actual, expected), () =>
      typeof actual === 'string'
        ? `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`,
    );
  });
  return check;
}

const warnOfOperands = require('internal/util/deprecate')(
  () => {},
  'assert.fail() with more than one argument is deprecated. ' +
    'Please use assert.strictEqual() instead or only pass a message.',
  'DEP0094',
);

function fail(...args) {
  if (args.length > 1 && quirks.assertFailTakesOperands) {
    warnOfOperands();
    const [actual, expected, message, operator = args.length === 2 ? '!=' : 'fail'] = args;
    throw new AssertionError({ actual, expected, operator, message: givenMessage([message]), stackStartFn: fail });
  }
  if (args[0] instanceof Error) throw args[0];
  failExplained({ operator: 'fail', stackStartFn: fail }, args[0], () => 'Failed');
}

function ifError(actual) {
  if (actual === undefined || actual === null) return;
  const hasMessage = typeof actual === 'object' && typeof actual.message === 'string';
  const detail = hasMessage ? actual.message || (actual.constructor?.name ?? '') : inspect(actual);
  const message = `ifError got unwanted exception: ${detail}`;
  throw new AssertionError({ actual, expected: null, operator: 'ifError', message, stackStartFn: ifError });
}

const not = (test) => (actual, expected) => !test(actual, expected);

const assert = truthiness('ok');

Object.assign(assert, {
  AssertionError,
  ok: assert,
  fail,
  equal: comparison('equal', looselyEqual, '=='),
  notEqual: comparison('notEqual', not(looselyEqual), '!='),
  deepEqual: comparison('deepEqual', isDeepEqual),
  notDeepEqual: comparison('notDeepEqual', not(isDeepEqual)),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(isDeepStrictEqual)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  match: matching('match', true, 'did not match'),
  doesNotMatch: matching('doesNotMatch', false, 'was expected to not match'),
  ...require('internal/assert/exceptions'),
  ifError,
});

assert.strict = Object.assign(truthiness('strict'), assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});
assert.strict.strict = assert.strict;

module.exports = assert;
