'use strict';

const { environmentData, parentPort, threadId, threadName, workerData } = require('internal/workers/inside');

module.exports = {
  isInternalThread: false,
  isMainThread: threadId === 0,
  threadId,
  threadName,
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  parentPort,
  workerData,
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  getEnvironmentData: (key) => environmentData.get(key),
};

// A worker that only answers its parent never needs these.
const LAZY = {
  Worker: 'internal/workers/worker',
  MessageChannel: 'internal/messaging/ports',
  MessagePort: 'internal/messaging/ports',
  receiveMessageOnPort: 'internal/messaging/ports',
  markAsUncloneable: 'internal/messaging/marks',
  markAsUntransferable: 'internal/messaging/marks',
  isMarkedAsUntransferable: 'internal/messaging/marks',
  BroadcastChannel: 'internal/messaging/broadcast',
};

for (const [name, library] of Object.entries(LAZY)) {
  Object.defineProperty(module.exports, name, {
    enumerable: true,
    configurable: true,
    get: () => require(library)[name],
    set(value) {
      Object.defineProperty(module.exports, name, { value, writable: true });
    },
  });
}
