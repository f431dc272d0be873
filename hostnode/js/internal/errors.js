'use strict';
// Errors that carry one of Node's codes.

const quirks = require('internal/quirks/libraries');

const TYPEOF_NAMES = ['string', 'function', 'number', 'object', 'Function', 'Object', 'boolean', 'bigint', 'symbol'];
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

const inspect = (value, options) => require('engine/inspect').inspect(value, options);

function hide(object, key, value) {
  return Object.defineProperty(object, key, { value, writable: true, configurable: true, enumerable: false });
}

function coded(ErrorClass, code, message) {
  const error = new ErrorClass(message);
  const heading = `${error.name} [${code}]`;
  hide(error, 'stack', heading + String(error.stack).slice(error.name.length));
  if (quirks.codeIsPartOfErrorName) {
    hide(error, 'name', heading);
    hide(error, 'code', code);
  } else {
    hide(error, 'toString', function toString() {
      return `${this.name} [${code}]: ${this.message}`;
    });
    error.code = code;
  }
  return error;
}

function listOf(words, conjunction) {
  if (words.length <= 2) return words.join(` ${conjunction} `);
  return `${words.slice(0, -1).join(', ')}, ${conjunction} ${words[words.length - 1]}`;
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');
const shorten = (text) => (text.length > 28 ? `${text.slice(0, 25)}...` : text);
const ofType = (types) => `${types.length > 1 ? 'one ' : ''}of type ${listOf(types, 'or')}`;

function describeExpected(expected) {
  if (quirks.terseArgumentErrors) return ofType(expected);
  let types = expected.filter((word) => TYPEOF_NAMES.includes(word)).map((word) => word.toLowerCase());
  const classes = expected.filter((word) => !TYPEOF_NAMES.includes(word) && CLASS_NAME.test(word));
  const phrases = expected.filter((word) => !TYPEOF_NAMES.includes(word) && !CLASS_NAME.test(word));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((word) => word !== 'object');
    classes.push('Object');
  }
  const clauses = [];
  if (types.length > 0) clauses.push(ofType(types));
  if (classes.length > 0) clauses.push(`an instance of ${listOf(classes, 'or')}`);
  if (phrases.length > 1) clauses.push(`one of ${listOf(phrases, 'or')}`);
  if (phrases.length === 1) clauses.push(/[A-Z]/.test(phrases[0]) ? `an ${phrases[0]}` : phrases[0]);
  return clauses.join(' or ');
}

function describeReceived(value) {
  const type = typeof value;
  if (quirks.terseArgumentErrors) return `type ${type}`;
  if (value === null || value === undefined) return String(value);
  if (type === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  if (type === 'function' && (value.name || quirks.shortensValueBeforeQuoting)) return `function ${value.name}`;
  if (!quirks.shortensValueBeforeQuoting) return `type ${type} (${shorten(inspect(value))})`;
  if (type !== 'string') return `type ${type} (${inspect(value)})`;
  const text = shorten(value);
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeReceived(actual)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function invalidArgValue(name, value, reason = 'is invalid') {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  const role = quirks.terseArgumentErrors ? 'argument' : roleOf(name);
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${role} '${name}' ${reason}. Received ${received}`);
}

function describeMagnitude(value) {
  if (quirks.terseArgumentErrors) return String(value);
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole || Math.abs(Number(value)) <= 2 ** 32) return inspect(value);
  const grouped = String(value).replace(/([^-])(?=(.{3})+$)/g, '$1_');
  return typeof value === 'bigint' ? `${grouped}n` : grouped;
}

function outOfRange(name, range, value) {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${describeMagnitude(value)}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`);
  const message = `The ${listOf(quoted, 'and')} argument${names.length > 1 ? 's' : ''} must be specified`;
  return coded(TypeError, 'ERR_MISSING_ARGS', message);
}

function invalidThis(className) {
  if (quirks.checkedByPrivateMember.includes(className)) {
    return new TypeError(require('engine/runtime').guessedWords(`Receiver must be an instance of class ${className}`));
  }
  if (quirks.checkedByWebIdl.includes(className)) {
    const message = 'Illegal invocation';
    return quirks.illegalInvocationHasCode ? coded(TypeError, 'ERR_INVALID_THIS', message) : new TypeError(message);
  }
  const type = className === 'DOMException' ? className : `type ${className}`;
  return coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of ${type}`);
}

function illegalConstructor() {
  return coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

function unknownEncoding(encoding) {
  const name = typeof encoding === 'string' ? encoding : require('engine/inspect').format('%s', encoding);
  return coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
}

class AbortError extends Error {
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
    // V8 writes the heading when the stack is first read, by which time the name is set.
    hide(this, 'stack', String(this.stack).replace(/^Error/, 'AbortError'));
  }
}

module.exports = {
  AbortError,
  coded,
  describeReceived,
  hide,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidThis,
  missingArgs,
  outOfRange,
  unknownEncoding,
};
