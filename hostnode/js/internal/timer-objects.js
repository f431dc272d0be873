'use strict';
// The methods of Timeout and Immediate, and how they print. Their state is the host's.

const quirks = require('internal/quirks/timers');

const CUSTOM_INSPECT = Symbol.for('nodejs.util.inspect.custom');

class TimersList {}

function rejectCallback(value) {
  const errors = require('internal/errors');
  if (quirks.hasInvalidCallbackError) {
    throw errors.coded(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  }
  throw errors.invalidArgType('callback', 'Function', value);
}

const startOf = (age) => Math.floor(require('engine/runtime').now()) - age;

const triggerId = () => require('engine/made-up').oneOf('timer id', 1, 0);

function referenceMethods(native) {
  return {
    ref() {
      native.setReferenced(this, true);
      return this;
    },
    unref() {
      // Any other object counts as unreferenced already.
      if ('_destroyed' in this) native.setReferenced(this, false);
      return this;
    },
    ...(quirks.hasHasRef && {
      hasRef() {
        return native.isReferenced(this);
      },
    }),
    ...(Symbol.dispose && {
      [Symbol.dispose]() {
        native.clear(this);
      },
    }),
  };
}

function addMethods(prototype, methods) {
  for (const key of Reflect.ownKeys(methods)) {
    Object.defineProperty(prototype, key, { value: methods[key], writable: true, configurable: true });
  }
  return prototype;
}

function print(handle, prototype, links, hidden, options) {
  const copy = Object.create(prototype);
  for (const key of Object.keys(handle)) copy[key] = key in links ? links[key] : handle[key];
  for (const [name, value] of Object.entries({ ...hidden, ...quirks.extraHiddenFields })) copy[Symbol(name)] = value;
  return require('engine/inspect').inspect(copy, { ...options, customInspect: false });
}

function timeoutPrototype(native) {
  class Timeout {}
  return addMethods(Timeout.prototype, {
    ...referenceMethods(native),
    refresh() {
      native.refresh(this);
      return this;
    },
    close() {
      native.clear(this);
      return this;
    },
    ...(quirks.timeoutIsNumber && {
      [Symbol.toPrimitive]() {
        return native.publishId(this);
      },
    }),
    [CUSTOM_INSPECT](depth, options) {
      const link = (isTimer) => Object.assign(isTimer ? new Timeout() : new TimersList(), { _idleNext: null });
      const [_idlePrev, _idleNext] = native.neighbours(this)?.map(link) ?? [null, null];
      const hidden = {
        refed: native.isReferenced(this),
        kHasPrimitive: native.isPublished(this),
        asyncId: native.id(this),
        triggerId: triggerId(),
      };
      return print(this, Timeout.prototype, { _idlePrev, _idleNext }, hidden, { ...options, depth: 0 });
    },
  });
}

function immediatePrototype(native) {
  class Immediate {}
  return addMethods(Immediate.prototype, {
    ...referenceMethods(native),
    [CUSTOM_INSPECT](depth, options) {
      const hidden = {
        refed: this._destroyed ? null : native.isReferenced(this),
        asyncId: native.id(this),
        triggerId: triggerId(),
      };
      return print(this, Immediate.prototype, { _idlePrev: null, _idleNext: null }, hidden, { ...options, depth });
    },
  });
}

module.exports = { immediatePrototype, rejectCallback, startOf, timeoutPrototype };
