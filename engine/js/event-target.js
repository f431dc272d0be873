'use strict';
// EventTarget. https://dom.spec.whatwg.org/#interface-eventtarget
// A target that has ancestors overrides [kDispatch] and calls `invoke` for each step along its path.

const { CustomEvent, Event, events } = require('engine/event');
const { Listeners, kUnstoppable, targets } = require('engine/event-listeners');
const { defineInspect, defineInterface, describe } = require('engine/web-interface');
const services = require('host/services');
const web = require('host/web');

const kDispatch = Symbol('kDispatch');

const errors = () => require('host/errors');

function flattenOptions(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === undefined || options === null) return { capture: false };
  if (Object(options) !== options) throw errors().invalidArgType('options', 'Object', options);
  const { once, capture, passive, signal } = options;
  if (signal !== undefined && !(Object(signal) === signal && 'aborted' in signal)) {
    throw errors().invalidArgType('options.signal', 'AbortSignal', signal);
  }
  return { once, capture: Boolean(capture), passive, signal, isUnstoppable: options[kUnstoppable] };
}

function isPresent(callback) {
  if (callback === undefined || callback === null) return false;
  if (Object(callback) !== callback) throw errors().invalidArgType('listener', 'EventListener', callback);
  return true;
}

// Being async, this reports a throw from `handleEvent` a microtask later than a throw from a function, as Node does.
async function handleAsynchronously(listener, event) {
  if (listener.handleEvent) await listener.handleEvent(event);
}

function callListener(callback, target, event) {
  if (typeof callback === 'function') return Reflect.apply(callback, target, [event]);
  return web.reportsRejectedListeners ? handleAsynchronously(callback, event) : callback.handleEvent(event);
}

function leavePhase(state) {
  state.eventPhase = Event.NONE;
  state.path = [];
  if (!web.keepsCurrentTarget) state.currentTarget = null;
}

// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
// `capture` selects the capturing or the bubbling listeners; without it all run, in the order they were added.
function invoke(target, event, phase, capture = undefined) {
  const state = events.of(event);
  const listeners = targets.of(target);
  state.currentTarget = target;
  state.eventPhase = phase;
  listeners.forEach(state.type, (entry) => {
    if (capture !== undefined && entry.capture !== capture) return;
    if (state.isStoppedImmediately && !entry.isUnstoppable) return;
    if (entry.once) listeners.remove(entry);
    state.inPassiveListener = entry.passive && web.honoursPassiveListeners;
    services.runListener(entry, () => {
      const result = callListener(entry.callback, target, event);
      if (web.firstListenerEndsDispatchPhase) leavePhase(state);
      if (web.reportsRejectedListeners && typeof result?.then === 'function') {
        result.then(undefined, (error) => void services.reportError(error));
      }
    });
    state.inPassiveListener = false;
  });
}

class EventTarget {
  constructor() {
    targets.attach(this, new Listeners(this));
  }

  addEventListener(type, callback, options = undefined) {
    const listeners = targets.of(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const { signal, ...flags } = flattenOptions(options);
    if (signal?.aborted) return;
    if (!isPresent(callback)) {
      const message = `addEventListener called with ${callback} which has no effect.`;
      services.warn(message, 'AddEventListenerArgumentTypeWarning');
      return;
    }
    const entry = { type: `${type}`, callback, ...flags, origin: services.here(), next: undefined, isRemoved: false };
    const remove = () => listeners.remove(listeners.find(entry.type, callback, entry.capture));
    signal?.addEventListener('abort', remove, { once: true, [kUnstoppable]: true });
    listeners.add(entry);
  }

  removeEventListener(type, callback, options = undefined) {
    const listeners = targets.of(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const capture = options?.capture === true || (options === true && web.removalTakesBooleanCapture);
    if (isPresent(callback)) listeners.remove(listeners.find(`${type}`, callback, capture));
  }

  dispatchEvent(event) {
    targets.of(this);
    if (arguments.length === 0) throw errors().missingArgs('event');
    const state = events.find(event);
    if (state === undefined) throw errors().invalidArgType('event', 'Event', event);
    if (state.eventPhase !== Event.NONE) {
      throw errors().coded(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    Object.assign(state, { target: this, srcElement: this, path: [this] });
    this[kDispatch](event);
    leavePhase(state);
    return !state.isCanceled;
  }

  [kDispatch](event) {
    invoke(this, event, Event.AT_TARGET);
  }
}

defineInterface(EventTarget);
defineInspect(EventTarget, function (depth, options) {
  return depth < 0 ? this.constructor.name : describe(this, {}, options);
});

// Defines `onTYPE`. Its listener keeps the place in the list that it got when the property was first set.
function defineEventHandler(prototype, type) {
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    enumerable: true,
    get() {
      return targets.of(this).handlers.get(type) ?? null;
    },
    set(handler) {
      const { handlers } = targets.of(this);
      const eventHandler = (event) => {
        const current = handlers.get(type);
        return typeof current === 'function' ? Reflect.apply(current, this, [event]) : undefined;
      };
      if (!handlers.has(type)) this.addEventListener(type, eventHandler);
      handlers.set(type, handler);
    },
  });
}

module.exports = { CustomEvent, Event, EventTarget, defineEventHandler, invoke, kDispatch };
