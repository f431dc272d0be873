'use strict';
// How Node's versions differ in streams.

const { major } = require('internal/profile');

module.exports = {
  isModelled: major >= 18,
  byteLimit: (major >= 22 ? 64 : 16) * 1024,
  takesAnyView: major >= 20,
  validatesDefaultEncoding: major >= 20,
  disposeIsAsyncFunction: major >= 22,
  pairSharesItsEnd: major >= 24,
  writableIsDisposable: major >= 20,
  laysOutEvents: major >= 20,

  // Reading
  bufferIsArray: major >= 20,
  tracksDataListeners: major >= 20,
  readsAheadDuringRead: major < 22,
  emptyReadClearsDemand: major < 20,
  destroyedIgnoresFlowControl: major >= 24,
  readTakesOneChunk: major >= 26,
  unwatchedEndIsSilent: major >= 26,
  schedulesEndOnce: major >= 26,
  lateEncodingFlushes: major >= 26,
  iteratorIsGenerator: major < 26,
  fromAwaitsAsyncValues: major < 20,
  fromKeepsDestroyOption: major >= 24,
  pipeCatchesWriteErrors: major >= 24,
  unpipeAlwaysReleases: major >= 26,

  // Writing
  measuresBeforeWriting: major < 20,
  everyWriteTakesTick: major < 20,
  finishesWithoutTick: major < 20,
  successArguments: major >= 20 ? [null] : [],
  objectsHaveEncoding: major < 20,
  endReportsEarlierError: major >= 20,
  duplexDestroyFailsQueue: major >= 20,
  transformWaitsAfterEnd: major >= 20,
  fileCanFlush: major >= 20,

  // finished and pipeline
  finishedKeepsContext: major >= 22,
  finishedAwaitsCallbacks: major >= 20,
  finishedDecidesAtOnce: major >= 26,
  pipelineCountsErrors: major < 22,
  pipelineAbortHasCause: major >= 20,
  pipelineReplacesAbortError: major >= 24,
  pipelineRejectsClosedStream: major >= 24,

  // compose and Duplex.from
  composeIsOperator: major < 24,
  composeSparesSettledTail: major < 20,
  composedTailFlows: major >= 26,
  functionMayGiveDuplex: major >= 20,
  destroyEndsIntake: major >= 24,
  failedSourceDestroysSink: major >= 24,
  earlyReturnDestroysDuplex: major >= 26,
};
