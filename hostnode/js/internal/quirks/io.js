'use strict';
// How Node's versions differ in fs and crypto.

const { major } = require('internal/profile');

const KIB = 1024;
const since = (table) => table[Math.max(...Object.keys(table).filter((version) => version <= major))];

module.exports = {
  disposalAwaitsClose: major >= 22,
  // fs: pool requests
  wholeFileInOneRequest: major >= 26,
  readChunk: major >= 18 ? { callback: 512 * KIB, promise: 512 * KIB } : { callback: 8 * KIB, promise: 16 * KIB },
  promiseWriteChunk: major >= 18 ? 512 * KIB : 16 * KIB,
  promiseReadsUntilEmpty: major < 18,
  promiseStopsAtShortRead: (size) => major >= 18 && (size > 0 || major < 20),
  syncTextIgnoresSize: major >= 20,
  readFileClosesDescriptor: major < 18,
  promiseTruncateCloses: major >= 18,
  handleSkipsEmptyString: major < 18,
  writeFileCanFlush: major >= 20,
  recursiveReaddir: since({
    10: {},
    18: { sync: 'blocking', callback: 'blocking', promise: 'newest folder first' },
    22: { sync: 'blocking', callback: 'oldest folder first', promise: 'newest folder first' },
    26: { sync: 'blocking', callback: 'at once', promise: 'at once' },
  }),
  recursiveRmdir: since({ 10: 'unknown', 18: 'deprecated', 26: 'removed' }),

  // fs: microtasks until a promise's reaction runs, by the route that a call takes. The three counts are for a
  // bad argument, and from the last pool request to a result and to an error.
  microtasks: {
    plain: since({ 10: [1, 2, 2], 20: [1, 3, 5] }),
    converted: since({ 10: [1, 3, 3], 18: [1, 2, 2], 20: [1, 3, 5] }),
    stat: since({ 10: [1, 3, 3], 18: [1, 2, 2], 20: [1, 3, 5], 26: [1, 4, 6] }),
    dirents: since({ 10: [1, 5, 3], 18: [1, 4, 2], 20: [1, 5, 5] }),
    listTree: since({ 18: [1, 3, 3], 20: [1, 4, 6] }),
    removeTree: [1, 2, 2],
    opening: since({ 10: [4, 5, 5], 18: [2, 3, 3], 20: [2, 6, 6] }),
    closing: since({ 10: [1, 4, 4], 18: [1, 10, 12] }),
    oneRequest: [1, 2, 2],
    handle: since({ 10: [1, 3, 3], 18: [2, 3, 3], 20: [2, 4, 6] }),
    handleReadFile: since({ 10: [1, 6, 6], 18: [2, 4, 4], 20: [2, 5, 7] }),
    handleWriteFile: since({ 10: [1, 6, 6], 18: [2, 5, 5], 20: [2, 6, 8] }),
    handleClose: since({ 10: [1, 1, 1], 18: [1, 6, 6] }),
  },

  // fs: arguments, results and errors
  accessModesWarn: major >= 24,
  hasSignals: major >= 18,
  hasOptionalReadArguments: major >= 18,
  closeCallbackIsOptional: major >= 18,
  stringifiesAnyData: major < 18,
  stringifiesOwnToString: major < 20,
  mkdirReturnsFirstFolder: major >= 18,
  statCanReturnNothing: { sync: major >= 18, callback: major >= 24, promise: major >= 24 },
  notAFolderIsNoEntry: major >= 22,
  statsDatesAreLazy: major >= 22,
  direntFolderKeys: since({ 10: [], 18: ['parentPath', 'path'], 24: ['parentPath'] }),
  handleIsEmitter: major >= 18,
  handleResultsHaveNoPrototype: major >= 20,
  syncErrorsPutSyscallFirst: major < 20,
  syncErrorsOmitEmptyPath: major < 20,
  rejectionsHaveFrames: major >= 20,
  hasOptionErrorCodes: major < 18,
  encodingErrorSwapsWords: major === 18,
  nullByteErrorNamesUrl: major >= 20,
  accessModeError: since({ 10: 'system', 18: 'long', 20: 'short' }),

  // crypto
  cryptoTakesArrayBuffers: major >= 18,
  digestNamesTakeHyphen: major >= 18,
  hashCanBeCopied: major >= 18,
  hmacDigestErrorIsPlain: major < 18,
  pbkdf2HasDefaults: major < 18,
  scryptErrors: since({ 10: 'unmodelled', 18: 'bare', 20: 'explained' }),
  emptyFillAnswersAtOnce: major >= 18,
};
