'use strict';
// How Node's versions differ in zlib.

const { major } = require('internal/profile');

module.exports = {
  hasZstd: major >= 22,
  canRejectGarbage: major >= 22,
  callWithoutNewWarns: major >= 24,
  hasBytesRead: major < 24,
};
