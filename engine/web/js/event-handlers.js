'use strict';
// The `onTYPE` properties. https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes

const { events } = require('engine/event');
const { targets } = require('engine/event-listeners');
const { here = () => undefined } = require('host/services');
const web = require('host/web');

function getEventHandler(target, type) {
  const handler = targets.of(target).handlers.get(type);
  if (handler?.compile !== undefined) {
    const { compile } = handler;
    handler.compile = undefined;
    handler.value = compile();
  }
  return handler?.value ?? null;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
function callHandler(target, type, event) {
  const value = getEventHandler(target, type);
  if (typeof value !== 'function') return undefined;
  if (web.hasNodeEvents) return Reflect.apply(value, target, [event]);
  const isReport = target === globalThis && type === 'error' && event[Symbol.toStringTag] === 'ErrorEvent';
  const args = isReport ? [event.message, event.filename, event.lineno, event.colno, event.error] : [event];
  const state = events.of(event);
  if (Reflect.apply(value, target, args) === isReport && state.cancelable) state.isCanceled = true;
  return undefined;
}

// A handler's listener keeps the place in the list that it got when the handler was first set.
function activate(target, type, fields, origin = here()) {
  const listeners = targets.of(target);
  let entry = listeners.handlers.get(type)?.entry;
  if (entry === undefined) {
    const callback = (event) => callHandler(target, type, event);
    entry = { type, callback, capture: false, origin, next: undefined, isRemoved: false };
    listeners.add(entry);
  }
  entry.origin = origin;
  listeners.handlers.set(type, { ...fields, entry });
}

function setEventHandler(target, type, value) {
  if (Object(value) === value || web.hasNodeEvents) return activate(target, type, { value });
  const listeners = targets.of(target);
  listeners.remove(listeners.handlers.get(type)?.entry);
  listeners.handlers.delete(type);
}

// For a handler that is still text: compile() is called when it is first needed, and returns a function or null.
const setUncompiledHandler = (target, type, compile, origin) => activate(target, type, { compile }, origin);

// Defines `onTYPE` on a prototype or on the global object. `targetOf(this)` is whose handler it is.
function defineEventHandler(holder, type, targetOf = (receiver) => receiver ?? globalThis) {
  Object.defineProperty(holder, `on${type}`, {
    configurable: true,
    enumerable: true,
    get() {
      return getEventHandler(targetOf(this), type);
    },
    set(value) {
      setEventHandler(targetOf(this), type, value);
    },
  });
}

module.exports = { defineEventHandler, getEventHandler, setEventHandler, setUncompiledHandler };
