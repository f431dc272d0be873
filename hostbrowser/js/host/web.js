'use strict';
// Browsers follow the standards where Node departs from them.

const URLS_AND_BLOBS = {
  chromium: { urlPathAlsoEscapes: '^|', blobTypeKeepsSpaces: true, hasTextStream: true },
  firefox: { urlPathAlsoEscapes: '^' },
};

const ABORT_MESSAGES = {
  chromium: { abortMessage: 'signal is aborted without reason', timeoutMessage: 'signal timed out' },
  firefox: { abortMessage: 'The operation was aborted. ', timeoutMessage: 'The operation timed out.' },
};

// Firefox knows the touch events only on a machine with a touch screen.
const SCROLLING_EVENTS = { chromium: ['wheel', 'mousewheel', 'touchstart', 'touchmove'], firefox: ['wheel'] };

// https://dom.spec.whatwg.org/#default-passive-value
const isPassiveByDefault = (type, target) =>
  SCROLLING_EVENTS[require('native/profile').name].includes(type) && require('native/listeners').isOutermost(target);

module.exports = {
  checkCalls: require('host/bindings').checkCalls,
  isPassiveByDefault,
  ...ABORT_MESSAGES[require('native/profile').name],
  ...URLS_AND_BLOBS[require('native/profile').name],
  toSignalDelay(args) {
    const call = ['AbortSignal', 'timeout'];
    if (args.length === 0) throw require('internal/task-errors').noArgument(call);
    return require('internal/delays').toDelay(args[0], call);
  },
  refusesToCloneInterfaces: true,
  dispatchesAlongPath: true,
  capturesOnlyAtNodes: require('native/profile').name === 'chromium',
  hasStandardEventHandlers: true,
  hasInitCustomEvent: true,
  noteListener: require('native/listeners').note,
  immediateStopCancelsBubble: true,
  honoursPassiveListeners: true,
  marksDependentSignalsFirst: true,
  domExceptionIsNativeError: true,
  defaultListenerLimit: () => 0,
};
