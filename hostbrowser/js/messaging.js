'use strict';
// The globals of channels and messages. Each part loads when it is first read.

const PARTS = {
  BroadcastChannel: 'broadcast',
  MessageChannel: 'ports',
  MessagePort: 'ports',
  postMessage: 'window-messages',
  structuredClone: 'transfer',
};

for (const [name, part] of Object.entries(PARTS)) {
  Object.defineProperty(module.exports, name, { enumerable: true, get: () => require(`messaging/${part}`)[name] });
}
