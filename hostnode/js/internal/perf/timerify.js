'use strict';
// performance.timerify.

const { now, refuse } = require('engine/runtime');
const { announceCall } = require('engine/user-timing');
const { validateFunction, validateObject } = require('internal/validate');

module.exports = function timerify(fn, options = {}) {
  validateFunction(fn, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && typeof histogram?.record !== 'function') refuse('this histogram for timerify');

  function timed(...args) {
    const startTime = now();
    const report = () => {
      const duration = now() - startTime;
      histogram?.record(Math.max(Math.ceil(duration * 1e6), 1));
      announceCall({ name: fn.name, startTime, duration }, args);
    };
    const result = new.target ? new fn(...args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }

  const fixed = (value) => ({ value, enumerable: true, configurable: false });
  return Object.defineProperties(timed, { length: fixed(fn.length), name: fixed(`timerified ${fn.name}`) });
};
