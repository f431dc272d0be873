'use strict';
// How Node's versions differ in their errors and general libraries.

const { major } = require('internal/profile');

module.exports = {
  // errors
  codeIsPartOfErrorName: major < 18,
  terseArgumentErrors: major < 18,
  shortensValueBeforeQuoting: major >= 20,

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
};
