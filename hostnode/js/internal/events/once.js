'use strict';
// events.once: a promise for the next event.

const { Promise } = require('engine/runtime');
const { abortErrorOf, liveSignalOf, subscribe } = require('internal/events/subscriptions');
const quirks = require('internal/quirks/libraries');

function nextEvent(source, name, signal) {
  return new Promise((resolve, reject) => {
    const subscriptions = [];
    const listen = (target, type, listenerName, settle) => {
      const listener = (...args) => {
        for (const stop of subscriptions) if (stop !== unsubscribe) stop();
        settle(args);
      };
      Object.defineProperty(listener, 'name', { value: listenerName });
      const unsubscribe = subscribe(target, type, listener, { once: true });
      subscriptions.push(unsubscribe);
    };
    listen(source, name, 'resolver', resolve);
    if (name !== 'error' && typeof source.once === 'function')
      listen(source, 'error', 'errorListener', ([error]) => reject(error));
    if (signal) listen(signal, 'abort', 'abortListener', () => reject(abortErrorOf(signal)));
  });
}

// Returning a promise from an async function is what makes `await once(...)` cost more microtasks than a plain one.
async function once(source, name, options) {
  return nextEvent(source, name, liveSignalOf(options));
}

module.exports = quirks.onceIsAsyncFunction ? once : (source, name) => nextEvent(source, name);
