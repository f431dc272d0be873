'use strict';
// The loop's own functions, out of the reach of a snippet that replaces the globals.

module.exports = {
  __proto__: require('native/scheduling'),
  emitWarning: (...args) => require('native/process').process.emitWarning(...args),
};
