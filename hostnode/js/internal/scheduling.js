'use strict';
// The loop's own functions, out of the reach of a snippet that replaces the globals.

const emitWarning = (...args) => require('native/process').process.emitWarning(...args);

const warnedCodes = {};

function warnOfDeprecation(code, message) {
  if (warnedCodes[code]) return;
  warnedCodes[code] = true;
  emitWarning(message, 'DeprecationWarning', code);
}

module.exports = { __proto__: require('native/scheduling'), emitWarning, warnOfDeprecation };
