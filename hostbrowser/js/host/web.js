'use strict';
// Browsers follow the standards where Node departs from them.

module.exports = {
  immediateStopCancelsBubble: true,
  honoursPassiveListeners: true,
  removalTakesBooleanCapture: true,
  marksDependentSignalsFirst: true,
  domExceptionIsNativeError: true,
  defaultListenerLimit: () => 0,
};
