'use strict';
// How Node's versions differ in their ports and workers.

const { major } = require('internal/profile');

module.exports = {
  portLeftBehindIsTypeError: major < 22,
  badTransferIsTypeError: major < 22,
  copiesUntransferable: major < 22,
  ownsMessageEvent: major < 22,
  isDisposable: major >= 22,
  forksClusters: major >= 18,
  defaultThreadName: major >= 24 ? 'WorkerThread' : '',
};
