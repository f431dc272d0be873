'use strict';
// How Node's versions differ in fetch. A number is a count of microtasks; null is a case that is not modelled.

const { major } = require('internal/profile');

const isLean = major >= 24;

module.exports = {
  bodyUsedMessage: major >= 20 ? 'Body is unusable: Body has already been read' : 'Body is unusable',
  bodyForgetsAbortReason: !isLean,

  // From fetch's inner promise to the one that the snippet holds.
  wrapper: major >= 20 ? 1 : 2,
  // To that inner promise, for a URL that needs no connection.
  localFetch: isLean ? 2 : 3,

  // Reading a body that is in memory, as [in the microtask that made it, later].
  bodies: {
    none: isLean ? [0, 0] : [2, 2],
    empty: isLean ? [2, 1] : [7, 6],
    bytes: isLean ? [2, 2] : [7, 6],
    blob: major < 20 ? [8, 7] : null,
    'data URL': { 18: [12, 12], 20: [6, 6], 22: [6, 6] }[major] ?? [2, 2],
    'blob URL': { 18: [12, 12], 20: [6, 6], 22: [6, 6] }[major] ?? null,
  },
  // Reading from a socket waits for a nextTick. The counts are before that wait and after it.
  socketBody: { 18: [4, 11], 20: [5, 7], 22: [5, 7], 24: [3, 3] }[major] ?? [1, 3],
  socketFlowsAtOnce: major < 20,
  readAfterAbort: isLean ? 1 : 0,
  abortDuringRead: { 18: 11, 20: 5, 22: 5 }[major] ?? 1,

  blobReadsByChunk: major >= 20,

  // Bodies as streams
  hasBodyStreams: major >= 20,
  bodyIsQueuedAtOnce: isLean,
  blobStreamTakesImmediates: isLean,
  cloneCopiesChunks: major >= 26,
  // From the result of the last read to the promise of the whole body.
  afterLastRead: isLean ? 0 : 4,
  // fetch keeps a branch of the stream that it sends, in case it must send that again.
  teesUpload: major < 26,
};
