'use strict';
// Where Node's EventTarget, AbortSignal and structuredClone depart from the standards.

module.exports = {
  ...require('internal/quirks/libraries').web,
  vetTransfers: (list) => require('internal/messaging/arguments').vetTransfers(list),
  checkMessagePorts: (source, ports) => require('internal/messaging/arguments').checkMessagePorts(source, ports),
  defaultListenerLimit: () => require('events').defaultMaxListeners,
};
