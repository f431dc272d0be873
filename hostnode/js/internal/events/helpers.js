'use strict';
// The functions of `events` that take an EventEmitter or an EventTarget.

const EventEmitter = require('events');
const { invalidArgType } = require('internal/errors');
const { subscribe } = require('internal/events/subscriptions');
const quirks = require('internal/quirks/libraries');
const { validateAbortSignal, validateFunction } = require('internal/validate');

function listenersOfTarget(target, name = 'emitter') {
  const listeners = require('engine/event-listeners').listenersOf(target);
  if (listeners === undefined) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], target);
  return listeners;
}

function getEventListeners(source, type) {
  return typeof source.listeners === 'function' ? source.listeners(type) : listenersOfTarget(source).callbacks(type);
}

function getMaxListeners(source) {
  if (typeof source?.getMaxListeners === 'function') return EventEmitter.prototype.getMaxListeners.call(source);
  return listenersOfTarget(source).limit;
}

function listenerCount(source, type) {
  if (typeof source.listenerCount === 'function') return source.listenerCount(type);
  if (quirks.staticListenerCountTakesTarget) return listenersOfTarget(source).callbacks(type).length;
  return EventEmitter.prototype.listenerCount.call(source, type);
}

function setMaxListeners(limit, sources) {
  if (typeof limit !== 'number' || !(limit >= 0)) {
    require('internal/events/failures').rejectLimit(limit, 'setMaxListeners');
  }
  if (sources.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const source of sources) {
    if (typeof source.setMaxListeners === 'function') source.setMaxListeners(limit);
    else listenersOfTarget(source, 'eventTargets').setLimit(limit);
  }
}

function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  let unsubscribe;
  if (signal.aborted) require('internal/scheduling').queueMicrotask(() => listener());
  else unsubscribe = subscribe(signal, 'abort', listener, { once: true });
  return {
    __proto__: null,
    [Symbol.dispose]() {
      unsubscribe?.();
    },
  };
}

module.exports = { addAbortListener, getEventListeners, getMaxListeners, listenerCount, setMaxListeners };
