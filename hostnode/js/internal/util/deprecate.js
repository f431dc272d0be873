'use strict';
// util.deprecate: a wrapper that warns once, and once in all for each code.

const { validateString } = require('internal/validate');

const warnedCodes = new Set();

module.exports = function deprecate(fn, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;

  function deprecated(...args) {
    if (!hasWarned && !process.noDeprecation && !warnedCodes.has(code)) {
      hasWarned = true;
      if (code !== undefined) warnedCodes.add(code);
      process.emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(fn, args, new.target) : Reflect.apply(fn, this, args);
  }
  if (!modifyPrototype) return deprecated;
  if (fn.prototype) deprecated.prototype = fn.prototype;
  return Object.defineProperty(Object.setPrototypeOf(deprecated, fn), 'length', { value: fn.length });
};
