'use strict';
// How Node's versions differ in web streams.

const { major } = require('internal/profile');

const ENDINGS = ['start', 'cancel', 'close', 'abort', 'flush'];

module.exports = {
  // What the shared libraries read through host/streams
  shared: {
    adoptedResults: { 18: [], 26: ENDINGS }[major] ?? [...ENDINGS, 'pull', 'write', 'transform'],
    resultsStartWithValue: major < 26,
    lacksModernByob: major < 20,
    commitsEachTarget: major < 22,
    abortTrustsSignal: major < 26,
    cancelsTransformers: major >= 20,
    skipsLateTransform: major >= 24,
    derivesReady: major >= 26,
    parksTransformWrites: major >= 26,
  },

  checksDictionaries: major >= 20,
  errorsShowGivenNumber: major >= 26,
  decoderNamesInputType: major >= 24,
  decoderChecksForUndefined: major >= 22,
  // The states of a stream in which a write trips over a sink that has been let go of.
  lateWriteFailsIn: major === 20 ? ['writable', 'closed'] : ['writable'],
  lateWriteAsserts: major >= 20,

  from: { 18: null, 20: 'standard', 22: 'standard', 24: 'awaiting' }[major] ?? (major >= 26 ? 'direct' : null),
  iteratorWaitsForReturn: major >= 20,
  iteratorSkipsTurns: major >= 26,
  pipe: major >= 26 ? 'pump' : 'loop',
  pipeTakesBatches: major >= 24,

  // Between these and Node's own streams
  toWebCountsBytes: major >= 20,
  toWebNotesCancel: major >= 20,
  toWebWriteIsAsync: major < 20,
  toWebTakesType: major >= 24,
  toWebWatchesOneSide: major >= 26,
  fromWebBatchCannotFail: major < 24,
  fromWebSkipsPromises: major >= 26,
  composeChecksEndFirst: major >= 26,
  writableTellsState: major >= 22,
};
