'use strict';
// util's old type tests, which warn from Node 22.

const { kindOf } = require('engine/inspect');
const deprecate = require('internal/util/deprecate');
const quirks = require('internal/quirks/libraries');

const isObject = (value) => typeof value === 'object' && value !== null;

function extend(target, source) {
  if (isObject(source)) for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

// Name, deprecation code, the advice in the warning (with its uneven spacing), and the function.
const LEGACY = [
  ['_extend', 60, 'Please use Object.assign()', extend],
  ['isArray', 44, 'Please use `Array.isArray()`', Array.isArray],
  ['isBoolean', 45, ' Please use `typeof arg === "boolean"`', (value) => typeof value === 'boolean'],
  ['isBuffer', 46, 'Please use `Buffer.isBuffer()`', (value) => require('buffer').Buffer.isBuffer(value)],
  ['isDate', 47, ' Please use `arg instanceof Date`', (value) => kindOf(value) === 'Date'],
  [
    'isError',
    48,
    'Please use `ObjectPrototypeToString(e) === "[object Error]" || e instanceof Error`',
    (value) => kindOf(value) === 'Error' || value instanceof Error,
  ],
  ['isFunction', 49, ' Please use `typeof arg === "function"`', (value) => typeof value === 'function'],
  ['isNull', 50, 'Please use `arg === null`', (value) => value === null],
  [
    'isNullOrUndefined',
    51,
    'Please use `arg === null || arg === undefined`',
    (value) => value === null || value === undefined,
  ],
  ['isNumber', 52, 'Please use `typeof arg === "number"`', (value) => typeof value === 'number'],
  ['isObject', 53, 'Please use `arg !== null && typeof arg === "object"`', isObject],
  [
    'isPrimitive',
    54,
    'Please use `arg === null || (typeof arg !== "object" && typeof arg !== "function")`',
    (value) => Object(value) !== value,
  ],
  ['isRegExp', 55, 'Please use `arg instanceof RegExp`', (value) => kindOf(value) === 'RegExp'],
  ['isString', 56, ' Please use `typeof arg === "string"`', (value) => typeof value === 'string'],
  ['isSymbol', 57, ' Please use `arg === "symbol"`', (value) => typeof value === 'symbol'],
  ['isUndefined', 58, 'Please use `arg === undefined`', (value) => value === undefined],
];

for (const [name, code, advice, fn] of LEGACY) {
  const message = `The \`util.${name}\` API is deprecated. ${advice} instead.`;
  exports[name] = quirks.legacyUtilWarns ? deprecate(fn, message, `DEP00${code}`) : fn;
}
