'use strict';
// The checks that Web IDL makes before any method: of its receiver, and of the number of its arguments.

const { checked } = require('native/window');

// For a class whose methods return no promise, and whose lengths are the numbers of arguments that they require.
function checkCalls({ name, prototype }) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    const isOwnMethod = typeof value === 'function' && key !== 'constructor' && value !== Array.prototype[key];
    if (isOwnMethod) prototype[key] = checked(prototype, name, key, value);
  }
}

module.exports = { checkCalls };
