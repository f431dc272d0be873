'use strict';
// events.on: events as an async iterator. It is no generator, so a buffered event costs a single microtask.

const { Promise } = require('engine/runtime');
const { abortErrorOf, liveSignalOf, subscribe } = require('internal/events/subscriptions');
const quirks = require('internal/quirks/libraries');
const { validateInteger } = require('internal/validate');

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

const step = (value, done) => (quirks.eventIteratorPutsDoneFirst ? { done, value } : { value, done });

function flowControlOf(options) {
  if (!quirks.eventIteratorHasFlowControl) return { high: Infinity, low: 1, closeEvents: [] };
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);
  return { high, low, closeEvents: Array.from(options.close ?? []) };
}

// `valueOf` makes a value of an event's arguments.
function iterate(source, name, options, valueOf) {
  const signal = liveSignalOf(options);
  const { high, low, closeEvents } = flowControlOf(options);
  const backlog = [];
  const readers = [];
  const subscriptions = [];
  let unreadError;
  let isPaused = false;
  let isClosed = false;

  function deliver(...args) {
    if (readers.length > 0) {
      readers.shift().resolve(step(valueOf(args), false));
      return;
    }
    if (!isPaused && backlog.length >= high) {
      isPaused = true;
      source.pause();
    }
    backlog.push(args);
  }

  function unsubscribeAll() {
    const stops = subscriptions.splice(0);
    for (const stop of quirks.eventIteratorHasFlowControl ? stops.reverse() : stops) stop();
  }

  function close() {
    unsubscribeAll();
    isClosed = true;
    if (quirks.closingEventIteratorForgetsPause) isPaused = false;
    for (const reader of readers.splice(0)) reader.resolve(step(undefined, true));
    return Promise.resolve(step(undefined, true));
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else unreadError = error;
    close();
  }

  subscriptions.push(subscribe(source, name, deliver));
  if (name !== 'error' && typeof source.on === 'function') subscriptions.push(subscribe(source, 'error', fail));
  for (const closeEvent of closeEvents) subscriptions.push(subscribe(source, closeEvent, close));
  if (signal) subscriptions.push(subscribe(signal, 'abort', () => fail(abortErrorOf(signal)), { once: true }));

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (backlog.length > 0) {
        const args = backlog.shift();
        if (isPaused && backlog.length < low) {
          source.resume();
          isPaused = false;
        }
        return Promise.resolve(step(valueOf(args), false));
      }
      if (unreadError) {
        const rejection = Promise.reject(unreadError);
        unreadError = undefined;
        return rejection;
      }
      return isClosed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: () => close(),
    throw(error) {
      if (!(error instanceof Error)) {
        throw require('internal/errors').invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      }
      if (quirks.eventIteratorThrowReachesReaders) {
        fail(error);
      } else {
        unreadError = error;
        unsubscribeAll();
      }
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { iterate };
