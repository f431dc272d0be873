'use strict';
// The global object as an event target.

const { Listeners, targets } = require('engine/event-listeners');
const { EventTarget } = require('engine/event-target');
const { now } = require('engine/runtime');

targets.attach(globalThis, new Listeners(globalThis));

module.exports = { performance: { now } };
for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent']) {
  module.exports[name] = EventTarget.prototype[name].bind(globalThis);
}
