'use strict';
// AssertionError, and the one way in which an assertion fails.

const { format, inspect } = require('engine/inspect');
const { hide, invalidArgType } = require('internal/errors');
const quirks = require('internal/quirks/libraries');
const { validateObject } = require('internal/validate');

const HEADING = 'AssertionError [ERR_ASSERTION]';

// Two errors always differ in their stacks, which would drown the diff.
function withoutStack(error) {
  const copy = hide(Object.assign(Object.create(Object.getPrototypeOf(error)), error), 'message', error.message);
  if (!quirks.assertDiffShowsCause || !Object.hasOwn(error, 'cause')) return copy;
  return hide(copy, 'cause', error.cause instanceof Error ? withoutStack(error.cause) : error.cause);
}

function shortened(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n');
  if (lines.length > 10) return [...lines.slice(0, 10), '...'].join('\n');
  return value.length > 512 ? `${value.slice(512)}...` : value;
}

class AssertionError extends Error {
  constructor(options) {
    validateObject(options, 'options');
    const { message, operator, stackStartFn } = options;
    const operands = [options.actual, options.expected];
    const comparesErrors = (message ?? null) === null && operands.every((operand) => operand instanceof Error);
    const [actual, expected] = comparesErrors ? operands.map(withoutStack) : operands;
    super(require('internal/assert/messages')(actual, expected, operator, message));

    this.generatedMessage = !message;
    this.name = HEADING;
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator });
    Error.captureStackTrace(this, stackStartFn);
    if (quirks.codeIsPartOfErrorName) return;
    hide(this, 'stack', this.stack);
    Object.defineProperty(this, 'name', { value: 'AssertionError', enumerable: false });
    if (quirks.assertionErrorNamesDiff) this.diff = options.diff ?? 'simple';
  }

  toString() {
    return quirks.codeIsPartOfErrorName ? super.toString() : `${this.name} [${this.code}]: ${this.message}`;
  }
}

// The message has shown the operands, so the properties show only their outlines.
function inspectBriefly(depth, options) {
  const { actual, expected } = this;
  Object.assign(this, { actual: shortened(actual), expected: shortened(expected) });
  const text = inspect(this, { ...options, customInspect: false, depth: 0 });
  Object.assign(this, { actual, expected });
  return text;
}
if (!quirks.assertWordingIsTerse) hide(AssertionError.prototype, inspect.custom, inspectBriefly);

// Reads the arguments that follow an assertion's operands: an error to throw instead, or a message.
function givenMessage(args, actual, expected) {
  const [first] = args;
  if (first instanceof Error) throw first;
  if (!quirks.assertMessageIsFormatted || args.length === 0) return first;
  if (typeof first === 'string') return format(...args);
  if (typeof first !== 'function') throw invalidArgType('message', ['string', 'function'], first);
  try {
    const message = first(actual, expected);
    return typeof message === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}

// Throws with the snippet's message if it gave one, else with what `explain` returns.
function failExplained(facts, message, explain) {
  throw Object.assign(new AssertionError({ ...facts, message: message || explain() }), { generatedMessage: !message });
}

module.exports = { AssertionError, failExplained, givenMessage };
