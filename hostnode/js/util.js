'use strict';
// The util module. Parts that need more than a few lines load on first use.

const { format, formatWithOptions, inspect, stripVTControlCharacters } = require('engine/inspect');
const { Promise } = require('engine/runtime');
const { callbackify, promisify } = require('internal/util/callbacks');
const quirks = require('internal/quirks/libraries');

const errors = () => require('internal/errors');
const validate = () => require('internal/validate');

function inherits(Subclass, Superclass) {
  if (Subclass === undefined || Subclass === null) throw errors().invalidArgType('ctor', 'Function', Subclass);
  if (Superclass === undefined || Superclass === null)
    throw errors().invalidArgType('superCtor', 'Function', Superclass);
  if (Superclass.prototype === undefined) throw errors().invalidArgType('superCtor.prototype', 'Object', undefined);
  const enumerable = quirks.superIsEnumerable;
  Object.defineProperty(Subclass, 'super_', { value: Superclass, writable: true, configurable: true, enumerable });
  Object.setPrototypeOf(Subclass.prototype, Superclass.prototype);
}

// A snippet's environment has no NODE_DEBUG, and Node reads it only at start-up.
function debuglog(section, onFirstUse) {
  let hasBeenUsed = false;
  const logger = () => {
    if (hasBeenUsed) return;
    hasBeenUsed = true;
    if (typeof onFirstUse === 'function') onFirstUse(logger);
  };
  return Object.defineProperty(logger, 'enabled', { get: () => false, enumerable: true, configurable: true });
}

async function aborted(signal, resource) {
  if (signal === undefined) throw errors().invalidArgType('signal', 'AbortSignal', signal);
  validate().validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw errors().invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return Promise.resolve();
  const { subscribe } = require('internal/events/subscriptions');
  return new Promise((resolve) => subscribe(signal, 'abort', resolve, { once: true }));
}

module.exports = {
  aborted,
  callbackify,
  debuglog,
  ...(quirks.debugIsDebuglog && { debug: debuglog }),
  deprecate: (fn, message, code, options) => require('internal/util/deprecate')(fn, message, code, options),
  format,
  formatWithOptions,
  inherits,
  inspect,
  isDeepStrictEqual: (a, b, skipPrototype) =>
    require('internal/assert/deep-equal').isDeepStrictEqual(a, b, skipPrototype && quirks.canSkipPrototypes),
  promisify,
  stripVTControlCharacters,
  styleText: (style, text, options) => require('internal/util/style-text')(style, text, options),
  toUSVString: (input) => `${input}`.replace(/[\ud800-\udfff]/gu, '\ufffd'),
};

function defineLazily(name, load) {
  const settle = (value) => {
    Object.defineProperty(module.exports, name, { value, writable: true });
    return value;
  };
  const get = () => settle(load());
  Object.defineProperty(module.exports, name, { get, set: settle, enumerable: true, configurable: true });
}

const LEGACY_NAMES =
  '_extend isArray isBoolean isBuffer isDate isError isFunction isNull isNullOrUndefined isNumber isObject ' +
  'isPrimitive isRegExp isString isSymbol isUndefined';

defineLazily('types', () => require('util/types'));
defineLazily('TextDecoder', () => require('engine/text-codecs').TextDecoder);
defineLazily('TextEncoder', () => require('engine/text-codecs').TextEncoder);
for (const name of LEGACY_NAMES.split(' ')) defineLazily(name, () => require('internal/util/legacy')[name]);
