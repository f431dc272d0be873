'use strict';
// EventTarget. https://dom.spec.whatwg.org/#interface-eventtarget

const { CustomEvent, Event, events } = require('engine/event');
const { defineEventHandler } = require('engine/event-handlers');
const { Listeners, kUnstoppable, targets } = require('engine/event-listeners');
const { defineInspect, defineInterface, describe } = require('engine/web-interface');
const services = require('host/services');
const web = require('host/web');

const errors = () => require('host/errors');

function flattenOptions(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === undefined || options === null) return { capture: false };
  if (!web.hasNodeEvents && Object(options) !== options) return { capture: Boolean(options) };
  if (Object(options) !== options) throw errors().invalidArgType('options', 'Object', options);
  const { once, capture, passive, signal } = options;
  if (signal !== undefined && !(Object(signal) === signal && 'aborted' in signal)) {
    throw errors().invalidArgType('options.signal', 'AbortSignal', signal);
  }
  return { once, capture: Boolean(capture), passive, signal, isUnstoppable: options[kUnstoppable] };
}

function captureOfRemoval(options) {
  if (!web.hasNodeEvents) return Boolean(Object(options) === options ? options.capture : options);
  return options?.capture === true || (options === true && web.removalTakesBooleanCapture);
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
  return web.hasNodeEvents ? handleAsynchronously(callback, event) : callback.handleEvent(event);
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
    state.inPassiveListener = entry.passive && !web.ignoresPassiveListeners;
    const wasCanceled = state.isCanceled;
    const run = () => {
      const result = callListener(entry.callback, target, event);
      if (!web.hasNodeEvents) return;
      // In Node the first listener ends the phase, and a listener's rejection is reported.
      leavePhase(state);
      if (typeof result?.then === 'function') result.then(undefined, (error) => void services.reportError(error));
    };
    services.runListener(entry, run, state.isInShadow ? undefined : event);
    // A passive handler cannot cancel by returning false either.
    if (state.inPassiveListener) state.isCanceled = wasCanceled;
    state.inPassiveListener = false;
  });
}

// https://dom.spec.whatwg.org/#concept-event-dispatch
// `path` runs from the target outwards. `activation`, if any, has before() and after(isCanceled).
// `views` is for a path on which the event's target changes, and has isTarget(index), enter(index) and leave().
function dispatchAlong({ path, activation, views }, event) {
  const state = events.of(event);
  const isTarget = (index) => views?.isTarget(index) ?? index === 0;
  const visit = (index, phase, capture) => {
    if (state.isStopped) return;
    views?.enter(index);
    invoke(path[index], event, isTarget(index) ? Event.AT_TARGET : phase, capture);
  };
  state.path = path;
  activation?.before?.();
  if (web.capturesOnlyAtNodes && views === undefined && targets.of(path[0]).route === undefined) {
    visit(0, Event.AT_TARGET, undefined);
  } else {
    for (let i = path.length - 1; i >= 0; i--) visit(i, Event.CAPTURING_PHASE, true);
    for (let i = 0; i < path.length; i++) if (state.bubbles || isTarget(i)) visit(i, Event.BUBBLING_PHASE, false);
  }
  views?.leave();
  leavePhase(state);
  state.isStopped = state.isStoppedImmediately = false;
  activation?.after(state.isCanceled);
}

// Dispatches without the checks of dispatchEvent, which a snippet can also replace. It returns false if cancelled.
function dispatch(target, event, shownTarget = target) {
  const state = events.of(event);
  Object.assign(state, { target: shownTarget, srcElement: shownTarget, path: [target] });
  if (web.hasNodeEvents) {
    invoke(target, event, Event.AT_TARGET);
    leavePhase(state);
  } else {
    dispatchAlong(targets.of(target).route?.(target, event) ?? { path: [target] }, event);
  }
  return !state.isCanceled;
}

// Dispatches an event that the host has made.
function dispatchTrusted(target, event, shownTarget = target) {
  events.of(event).isTrusted = true;
  return dispatch(target, event, shownTarget);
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
      services.warn?.(message, 'AddEventListenerArgumentTypeWarning');
      return;
    }
    const entry = { type: `${type}`, callback, ...flags, origin: services.here?.(), next: undefined, isRemoved: false };
    const remove = () => listeners.remove(listeners.find(entry.type, callback, entry.capture));
    signal?.addEventListener('abort', remove, { once: true, [kUnstoppable]: true });
    listeners.add(entry);
  }

  removeEventListener(type, callback, options = undefined) {
    const listeners = targets.of(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const capture = captureOfRemoval(options);
    if (isPresent(callback)) listeners.remove(listeners.find(`${type}`, callback, capture));
  }

  dispatchEvent(event) {
    targets.of(this);
    if (arguments.length === 0) throw errors().missingArgs('event');
    const state = events.find(event);
    if (state === undefined) throw errors().invalidArgType('event', 'Event', event);
    if (!web.hasNodeEvents) {
      if (state.isUninitialized || state.eventPhase !== Event.NONE)
        throw require('host/web-errors').undispatchable(state.isUninitialized);
      state.isTrusted = false;
    } else if (state.eventPhase !== Event.NONE) {
      throw errors().coded(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    return dispatch(this, event);
  }
}

defineInterface(EventTarget);
web.checkCalls?.(EventTarget);
defineInspect(EventTarget, function (depth, options) {
  return depth < 0 ? this.constructor.name : describe(this, {}, options);
});

module.exports = { CustomEvent, Event, EventTarget, defineEventHandler, dispatch, dispatchTrusted };
