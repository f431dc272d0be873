'use strict';
// Event and CustomEvent. https://dom.spec.whatwg.org/#interface-event

const { moment, now } = require('engine/runtime');
const {
  defineConstants,
  defineFields,
  defineGetters,
  defineInspect,
  defineInterface,
  describe,
  internalSlots,
} = require('engine/web-interface');
const web = require('host/web');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

const events = internalSlots('Event');

function cancel(state) {
  if (state.cancelable && !state.inPassiveListener) state.isCanceled = true;
}

class Event {
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw require('host/errors').missingArgs('type');
    if (options !== undefined && (typeof options !== 'object' || Array.isArray(options))) {
      throw require('host/errors').invalidArgType('options', 'Object', options);
    }
    events.attach(this, {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      madeAt: moment(),
      isTrusted: false,
      target: null,
      srcElement: null,
      currentTarget: null,
      eventPhase: PHASES.NONE,
      path: [],
      isCanceled: false,
      isStopped: false,
      isStoppedImmediately: false,
      inPassiveListener: false,
    });
    if (!web.hasNodeEvents) Object.defineProperty(this, 'isTrusted', IS_TRUSTED);
  }

  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw require('host/errors').missingArgs('type');
    const state = events.of(this);
    if (state.eventPhase !== PHASES.NONE) return;
    Object.assign(state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
    if (web.hasNodeEvents) return;
    state.isCanceled = state.isStopped = state.isStoppedImmediately = state.isTrusted = state.isUninitialized = false;
    if (!web.initEventKeepsTarget) state.target = state.srcElement = null;
  }

  composedPath() {
    return [...events.of(this).path];
  }

  stopPropagation() {
    events.of(this).isStopped = true;
  }

  stopImmediatePropagation() {
    events.of(this).isStoppedImmediately = true;
    if (!web.immediateStopKeepsBubbling) this.stopPropagation();
  }

  get cancelBubble() {
    return events.of(this).isStopped;
  }

  set cancelBubble(value) {
    if (value) events.of(this).isStopped = true;
  }

  preventDefault() {
    cancel(events.of(this));
  }

  get defaultPrevented() {
    return events.of(this).isCanceled;
  }

  get returnValue() {
    return !events.of(this).isCanceled;
  }

  set returnValue(value) {
    if (!value) cancel(events.of(this));
  }
}

const timeStampOf = (state) => (state.timeStamp ??= now(state.madeAt));

const READ_ONLY = 'type target currentTarget srcElement eventPhase bubbles cancelable composed isTrusted';

defineFields(Event, READ_ONLY.split(' '), events.of);
defineGetters(Event, { timeStamp: (event) => timeStampOf(events.of(event)) });
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

// In a browser each event has this as its own, so that it cannot be forged.
const IS_TRUSTED = { ...Object.getOwnPropertyDescriptor(Event.prototype, 'isTrusted'), configurable: false };
if (!web.hasNodeEvents) {
  delete Event.prototype.isTrusted;
  defineConstants(Event, PHASES);
}

defineInterface(Event);
defineInspect(Event, function (depth, options) {
  if (depth < 0) return this.constructor.name;
  const { type, isCanceled, cancelable } = events.of(this);
  const timeStamp = timeStampOf(events.of(this));
  return describe(this, { type, defaultPrevented: isCanceled, cancelable, timeStamp }, options);
});

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw require('host/errors').missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }

  static {
    const { initEvent } = Event.prototype;
    if (!web.hasNodeEvents) {
      this.prototype.initCustomEvent = function initCustomEvent(type, bubbles, cancelable, detail = null) {
        if (arguments.length === 0) throw require('host/errors').missingArgs('type');
        if (events.of(this).eventPhase === PHASES.NONE) this.#detail = detail;
        Reflect.apply(initEvent, this, [type, bubbles, cancelable]);
      };
    }
  }
}

defineInterface(CustomEvent);

// An event that the host fires, as against one that a snippet makes.
function trustedEvent(type, options) {
  const event = new Event(type, options);
  events.of(event).isTrusted = true;
  return event;
}

module.exports = { CustomEvent, Event, events, trustedEvent };
