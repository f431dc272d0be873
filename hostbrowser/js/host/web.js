'use strict';
// Browsers follow the standards where Node departs from them.

module.exports = {
  dispatchesAlongPath: true,
  hasStandardEventHandlers: true,
  noteListener: require('native/listeners').note,
  immediateStopCancelsBubble: true,
  honoursPassiveListeners: true,
  marksDependentSignalsFirst: true,
  domExceptionIsNativeError: true,
  defaultListenerLimit: () => 0,
};
