'use strict';
// The message of an AssertionError, from its operator and operands.

const { inspect } = require('engine/inspect');
const { GAP, positionalDiff, shortestDiff } = require('internal/assert/diff');
const quirks = require('internal/quirks/libraries');

const isTerse = quirks.assertWordingIsTerse;
const SHORT_PAIR = 12;
const SCREEN_WIDTH = 80;
const LEGEND = '+ actual - expected';
const SAME_STRUCTURE = 'Values have same structure but are not reference-equal:';

const isObject = (value) => typeof value === 'object' && value !== null;
const truncate = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

function show(value) {
  const options = { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity, sorted: true };
  return inspect(value, isTerse ? { ...options, breakLength: Infinity } : { ...options, getters: true });
}

function firstLines(text) {
  const lines = text.split('\n');
  const limit = isTerse ? 30 : 50;
  return lines.length > limit ? [...lines.slice(0, limit - 4), GAP].join('\n') : text;
}

// A line that points at the first difference, unless that comes at once.
function caretUnder(actual, expected) {
  const column = actual.split('').findIndex((char, i) => char !== expected[i]);
  return column > 2 ? `\n${' '.repeat(column + 2)}^` : '';
}

// A failed strictEqual or deepStrictEqual, with the facts that every version's wording draws on.
function mismatchOf(actual, expected, operator, message) {
  const bothAre = (test) => test(actual) && test(expected);
  const byReference =
    operator === 'strictEqual' && (bothAre(isObject) || bothAre((value) => typeof value === 'function'));
  const standard = `Expected values to be strictly ${operator === 'strictEqual' ? 'equal' : 'deep-equal'}:`;
  const [left, right] = [show(actual), show(expected)];
  return {
    left,
    right,
    lines: [left.split('\n'), right.split('\n')],
    byReference,
    heading: message || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : standard),
    isOneLine: !left.includes('\n') && !right.includes('\n'),
    areZeros: bothAre((value) => value === 0),
  };
}

function withShortestDiff(actual, expected, operator, message) {
  const { left, right, lines, heading, isOneLine, areZeros } = mismatchOf(actual, expected, operator, message);
  if (isOneLine && !(isObject(actual) && isObject(expected))) {
    const length = left.length + right.length;
    const quotes = 2 * [actual, expected].filter((value) => typeof value === 'string').length;
    if (length - quotes <= SHORT_PAIR && !areZeros) return `${heading}\n\n${left} !== ${right}\n`;
    return `${heading}\n${LEGEND}\n\n+ ${left}\n- ${right}${length <= SCREEN_WIDTH ? caretUnder(left, right) : ''}\n`;
  }
  if (left === right) {
    const body = lines[0].length > 50 ? `\n... Skipped lines\n${lines[0].slice(0, 50).join('\n')}\n...}` : `\n${left}`;
    return `${message || SAME_STRUCTURE}\n${body}\n`;
  }
  const diff = shortestDiff(...lines, isObject(actual));
  return `${heading}\n${LEGEND}${diff.includes(GAP) ? '\n... Skipped lines' : ''}\n\n${diff.join('\n')}\n`;
}

function positionalBody(lines) {
  const diff = positionalDiff(...lines, quirks.assertDiff);
  return `${diff.includes(GAP) ? ' ... Lines skipped' : ''}\n\n${diff.join('\n')}`;
}

function withPositionalDiff(actual, expected, operator, message) {
  const { left, right, lines, heading, isOneLine, areZeros, byReference } = mismatchOf(
    actual,
    expected,
    operator,
    message,
  );
  if (left === right) return `${SAME_STRUCTURE}\n\n${firstLines(left)}\n`;
  const length = left.length + right.length;
  if (isOneLine && length <= SHORT_PAIR && !isObject(actual) && !isObject(expected) && !areZeros) {
    return `${heading}\n\n${left} !== ${right}\n`;
  }
  const hasCaret = isOneLine && length > SHORT_PAIR && length < SCREEN_WIDTH && !byReference;
  return `${heading}\n${LEGEND}${positionalBody(lines)}${hasCaret ? caretUnder(`${left}\n`, right) : ''}`;
}

function withTerseDiff(actual, expected, operator) {
  const { left, right, lines } = mismatchOf(actual, expected, operator);
  const isDeep = operator === 'deepStrictEqual';
  if (left === right) {
    return `Input objects ${isDeep ? 'not identical' : 'identical but not reference equal'}:\n\n${firstLines(left)}\n`;
  }
  const heading = `Input A expected to strictly ${isDeep ? 'deep-equal' : 'equal'} input B:`;
  return `${heading}\n+ expected - actual${positionalBody(lines)}`;
}

const WITH_DIFF = { shortest: withShortestDiff, positional: withPositionalDiff, terse: withTerseDiff };

function unwantedEqualityHeading(actual, operator) {
  if (isTerse) return `Identical input passed to ${operator}:`;
  if (operator === 'notDeepStrictEqual') return 'Expected "actual" not to be strictly deep-equal to:';
  if (Object(actual) === actual) return 'Expected "actual" not to be reference-equal to "expected":';
  return 'Expected "actual" to be strictly unequal to:';
}

function unwantedEquality(actual, operator) {
  const heading = unwantedEqualityHeading(actual, operator);
  const text = firstLines(show(actual));
  if (text.includes('\n')) return `${heading}\n\n${text}\n`;
  return `${heading}${text.length > 5 && !isTerse ? '\n\n' : ' '}${text}`;
}

function looseFailure(actual, expected, operator) {
  if (isTerse) return `${truncate(inspect(actual), 128)} ${operator} ${truncate(inspect(expected), 128)}`;
  const shown = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && shown[0] === shown[1]) {
    return truncate(`Expected "actual" not to be loosely deep-equal to:\n\n${shown[0]}`, 1024);
  }
  const [left, right] = shown.map((text) => truncate(text, 512));
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

module.exports = function messageFor(actual, expected, operator, message) {
  const hasDiff = operator === 'strictEqual' || operator === 'deepStrictEqual';
  const isGiven = message !== undefined && message !== null;
  if (isGiven && !(hasDiff && quirks.assertMessageKeepsDiff)) return String(message);
  if (hasDiff) return WITH_DIFF[quirks.assertDiff](actual, expected, operator, message);
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return unwantedEquality(actual, operator);
  return looseFailure(actual, expected, operator);
};
