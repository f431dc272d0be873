'use strict';
// The checks that Web IDL makes of a receiver and of arguments.

const { checked } = require('native/window');

// For a class whose methods return no promise, and whose lengths are the numbers of arguments that they require.
function checkCalls({ name, prototype }) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    const isOwnMethod = typeof value === 'function' && key !== 'constructor' && value !== Array.prototype[key];
    if (isOwnMethod) prototype[key] = checked(prototype, name, key, value);
  }
}

// `args` are those of the constructor of an observer.
function checkCallback(args, name) {
  if (args.length === 0) throw require('host/errors').tooFewArguments([name], 1, 0);
  if (typeof args[0] !== 'function') throw require('host/errors').wrongType([name], 1, 'Function', args[0]);
}

// The delays of the scheduler and of signals are an [EnforceRange] unsigned long long.
function toDelay(value, call, place = undefined) {
  const delay = Math.trunc(value);
  if (delay >= 0 && delay <= Number.MAX_SAFE_INTEGER) return delay;
  throw require('internal/task-errors').notDelay(call, delay, place);
}

module.exports = { checkCallback, checkCalls, toDelay };
