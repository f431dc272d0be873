'use strict';
// Where Node's EventTarget, AbortSignal and structuredClone depart from the standards.

module.exports = {
  ...require('internal/quirks/libraries').web,
  defaultListenerLimit: () => require('events').defaultMaxListeners,
};
