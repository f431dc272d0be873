'use strict';
// How Node's versions differ in process, timers/promises, async_hooks and perf_hooks.

const { major } = require('internal/profile');

module.exports = {
  // process
  versions: {
    10: { v8: '6.8.275.32-node.58', uv: '1.39.0' },
    18: { v8: '10.2.154.26-node.37', uv: '1.44.2' },
    20: { v8: '11.3.244.8-node.38', uv: '1.46.0' },
    22: { v8: '12.4.254.21-node.56', uv: '1.52.1' },
    24: { v8: '13.6.233.17-node.49', uv: '1.52.1' },
    26: { v8: '14.6.202.34-node.34', uv: '1.52.1' },
  }[major],
  validatesExitCode: major >= 20,
  exitCodeBecomesNumber: major >= 22,
  emptyExitArgumentClearsCode: major >= 20,
  emitsMultipleResolves: major < 26,
  memoryUsageIsDetailed: major >= 18,
  badTimeLengthIsRangeError: major >= 18,
  warningHintsAtTracing: major >= 18,
  warningMayBeUndefined: major < 18,
  deprecationThrowsInTick: major >= 18,
  chunkTypes: { 10: ['string', 'Buffer'], 18: ['string', 'Buffer', 'Uint8Array'] }[major] ?? [
    'string',
    'Buffer',
    'TypedArray',
    'DataView',
  ],
  badChunkIsEmitted: major < 18,
  batchesWriteCallbacks: major >= 18,
  plainWriteEndsBatch: major < 20,
  writeCallbackArguments: major >= 20 ? [null] : [],

  // timers/promises
  validatesDelay: major >= 20,

  // async_hooks
  contextLivesOnResource: major < 24,
  boundFunctionHasResource: major < 26,

  // perf_hooks
  hasUserTiming: major >= 18,
  percentileIsInvalidValue: major < 20,
  monitorsMaxBigIntIsMin: major < 20,
  monitorIsDisposable: major >= 24,
  histogramHasStatistics: major >= 26,
};
