'use strict';
// How Node's versions differ in their errors and general libraries.

const { major } = require('internal/profile');

// Node 10 follows an older standard. That agrees on web and file URLs with a simple host, and no odd character after it.
const BEYOND_PLAIN_URL =
  /^(?!((https?|wss?):\/\/([\w-]+(:[\w-]+)?@)?([a-z][\w.-]*[a-z]|(\d{1,3}\.){3}\d{1,3})(:\d+)?(?=[/?#]|$)|file:\/\/(?=\/(?!\/))|(?!\/\/|[^/?#]*:| ))[\w!$%&()*+,./:;=?@~# -]*$)| $/i;

module.exports = {
  // errors
  codeIsPartOfErrorName: major < 18,
  terseArgumentErrors: major < 18,
  shortensValueBeforeQuoting: major >= 20,
  illegalInvocationHasCode: major >= 20,
  // The classes that meet a wrong receiver with "Illegal invocation", and those that trip over a private member.
  checkedByWebIdl: ['FormData', 'Headers', 'Request', 'Response', ...(major >= 22 ? ['MessageEvent'] : [])],
  checkedByPrivateMember: [...(major >= 20 ? ['AbortController'] : []), ...(major >= 26 ? ['TextEncoder'] : [])],

  // events
  capturesRejections: major >= 18,
  emitterHasShapeMode: major >= 20,
  listenerListCountsEmits: major >= 24,
  onceWrapperName: major >= 26 ? 'wrapper' : 'bound onceWrapper',
  badListenerLimitIsAlwaysRangeError: major < 20,
  leakWarningNamesEmitter: major >= 18,
  leakWarningNamesLimit: major >= 20,
  removalAnnouncesUnwrappedListener: major < 18,
  announcesEveryRemoval: major >= 22,
  eventNamesSkipsEmptySlots: major >= 26,
  listenerCountTakesListener: major >= 18,
  staticListenerCountTakesTarget: major >= 24,
  onceIsAsyncFunction: major >= 18,
  eventOptionsMustBeObject: major >= 22,
  eventIteratorHasFlowControl: major >= 20,
  eventIteratorThrowReachesReaders: major >= 20,
  closingEventIteratorForgetsPause: major >= 24,
  eventIteratorPutsDoneFirst: major >= 26,

  // buffer
  bufferMaxLength: { 10: 2 ** 31 - 1, 18: 2 ** 32, 20: 2 ** 32 }[major] ?? Number.MAX_SAFE_INTEGER,
  stringMaxLength: major >= 18 ? 2 ** 29 - 24 : 2 ** 30 - 25,
  bufferPoolSize: major >= 26 ? 65536 : 8192,
  bufferPoolPadding: major >= 26 ? 64 : 0,
  badBufferSizeCode: { 10: 'ERR_INVALID_OPT_VALUE', 18: 'ERR_INVALID_ARG_VALUE' }[major] ?? 'ERR_OUT_OF_RANGE',
  hasBase64url: major >= 18,
  hasCopyBytesFrom: major >= 18,
  hasLowerCaseUintMethods: major >= 18,
  printedBufferCountsHiddenBytes: major >= 18,

  // The web's classes, which the shared libraries read through host/web
  web: {
    hasNodeEvents: true,
    clonesInterfaces: true,
    keepsCurrentTarget: major < 20,
    immediateStopKeepsBubbling: major < 20,
    ignoresPassiveListeners: major < 22,
    removalTakesBooleanCapture: major >= 26,
    leakWarningNamesLimit: major >= 20,
    signalsHaveNoListenerLimit: major >= 22,
    marksDependentSignalsLate: major < 22,
    followsSourceSignalsOnceListenedTo: major === 24,
    domExceptionIsPlainObject: major < 22,
    clonesPlatformObjectsAsPlain: major < 22,
    textDecoderPrintsAsPlain: major < 18,
    urlPathAlsoEscapes: major >= 24 ? '^' : '',
    unmodelledUrls: major < 18 ? [BEYOND_PLAIN_URL] : [],
    isUnmodelledUrlChange: ({ port }, part, value) =>
      (major < 18 && (part === 'protocol' || BEYOND_PLAIN_URL.test(value))) ||
      (major >= 18 && major < 24 && port !== '' && part === 'port' && /^[^\d\s].*\d/.test(value)),
    searchParamsIgnoreValues: major < 18,
    absentUrlStatics: { 10: ['canParse', 'parse', 'createObjectURL', 'revokeObjectURL'], 18: ['parse'] }[major] ?? [],
    hasTextStream: major >= 26,
    lacksBytesMethod: major < 20,
    fetchClassesPrintInternals: major < 20,
  },

  // util
  promisifyWarnsOfPromises: major >= 22,
  promisifySymbolIsRegistered: major >= 18,
  callbackifyRenames: major >= 18,
  superIsEnumerable: major < 18,
  legacyUtilWarns: major >= 22,
  debugIsDebuglog: major >= 18,
  styleErrorListsAliases: major >= 24,

  // path and os
  resolveErrorNamesIndex: major >= 18,
  basenameSuffixName: major >= 20 ? 'suffix' : 'ext',
  formatAddsMissingDot: major >= 20,

  // assert
  assertDiff: { 10: 'terse', 18: 'positional', 20: 'positional' }[major] ?? 'shortest',
  assertWordingIsTerse: major < 18,
  assertMessageKeepsDiff: major >= 20,
  assertMessageIsFormatted: major >= 26,
  assertFailTakesOperands: major < 26,
  assertionErrorNamesDiff: major >= 22,
  assertRethrowsUnexpectedError: major < 18,
  assertQuotesOneLine: major >= 22,
  looseEqualityAcceptsNaN: major >= 18,
  looseDeepEqualityIgnoresType: major < 18,
  deepEqualityComparesCause: major >= 20,
  deepEqualityComparesConstructors: major >= 22,
  kindsEqualOnlyToThemselves: [...(major >= 22 ? ['WeakMap', 'WeakSet'] : []), ...(major >= 24 ? ['Promise'] : [])],
  assertDiffShowsCause: major >= 22,
  invalidDatesAreEqual: major >= 24,
  canSkipPrototypes: major >= 24,

  // url
  urlWordingIsTerse: major < 18,
  invalidUrlNamesBase: major >= 20,
  legacyUrlWarns: major >= 24,
  fileUrlEscapes: major >= 20 ? '%\\[]^|~' : '%\\',
};
