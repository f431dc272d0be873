'use strict';
// Between callbacks and promises.

const { Promise, promiseState } = require('engine/runtime');
const quirks = require('internal/quirks/libraries');
const { validateFunction } = require('internal/validate');

const kCustom = quirks.promisifySymbolIsRegistered
  ? Symbol.for('nodejs.util.promisify.custom')
  : Symbol('util.promisify.custom');

// A built-in whose callback gets several results lists their names under this key: the promise gives an object of them.
const kResultNames = Symbol('customPromisifyArgs');

const markPromisified = (fn) =>
  Object.defineProperty(fn, kCustom, { value: fn, enumerable: false, writable: false, configurable: true });

// The host gives the timers their promised forms, unless the symbol exists only here.
if (!quirks.promisifySymbolIsRegistered) {
  for (const name of ['setTimeout', 'setImmediate']) {
    require('internal/scheduling')[name][kCustom] = require('timers/promises')[name];
  }
}

function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[kCustom];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromisified(custom);
  }

  const names = original[kResultNames];
  const combine = (results) =>
    names && results.length > 1 ? Object.fromEntries(names.map((name, i) => [name, results[i]])) : results[0];

  function promisified(...args) {
    return new Promise((resolve, reject) => {
      const callback = (error, ...results) => (error ? reject(error) : resolve(combine(results)));
      const returned = Reflect.apply(original, this, [...args, callback]);
      if (quirks.promisifyWarnsOfPromises && promiseState(returned) !== undefined) {
        const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(markPromisified(promisified), Object.getPrototypeOf(original));
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = kCustom;

function falsyRejection(reason) {
  const { coded } = require('internal/errors');
  return Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
}

function callbackify(original) {
  validateFunction(original, 'original');

  function callbackified(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    Reflect.apply(original, this, args).then(
      (value) => process.nextTick(callback, null, value),
      (reason) => process.nextTick(callback, reason || falsyRejection(reason)),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  if (quirks.callbackifyRenames) {
    if (typeof properties.length?.value === 'number') properties.length.value++;
    if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  }
  return Object.defineProperties(callbackified, properties);
}

module.exports = { callbackify, kResultNames, promisify };
