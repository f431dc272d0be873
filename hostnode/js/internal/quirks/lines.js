'use strict';
// How Node's versions differ in readline.

const { major } = require('internal/profile');

module.exports = {
  isModelled: major >= 18,
  lineBreak: major >= 24 ? /\r\n|[\n\r\u2028\u2029]/ : /\r\n|[\n\r]/,
  iteratesThroughStream: major < 20,
  closedRejectsUse: major >= 24,
  isDisposable: major >= 22,
};
