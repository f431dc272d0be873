'use strict';
// The global object as an event target.

const { getEventHandler, setEventHandler } = require('engine/event-handlers');
const { Listeners, targets } = require('engine/event-listeners');
const { EventTarget } = require('engine/event-target');
const { namedProperties, prototype } = require('native/window');

targets.attach(globalThis, new Listeners(globalThis));
Object.setPrototypeOf(namedProperties, EventTarget.prototype);

function Window() {
  throw require('host/errors').illegalConstructor();
}
Object.setPrototypeOf(Object.assign(Window, { prototype }), EventTarget);

module.exports = { EventTarget, Window, getEventHandler, setEventHandler };

// These are also called without a receiver.
for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent']) {
  const method = EventTarget.prototype[name];
  module.exports[name] = {
    [name](...args) {
      return Reflect.apply(method, this ?? globalThis, args);
    },
  }[name];
}
