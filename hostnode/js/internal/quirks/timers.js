'use strict';
// How Node's versions differ in their Timeout and Immediate objects.

const { major } = require('internal/profile');

module.exports = {
  hasInvalidCallbackError: major < 18,
  hasHasRef: major >= 18,
  timeoutIsNumber: major >= 18,
  extraHiddenFields: major >= 22 ? { kAsyncContextFrame: undefined } : {},
};
