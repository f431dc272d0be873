'use strict';
'use audit';
// EventEmitter. Every run loads this file for `process`, so all but the common paths live under internal/events.
// The layout of `_events` (name to a function, or to an array of several) is Node's: snippets print and read it.

const quirks = require('internal/quirks/libraries');

const kCapture = Symbol('kCapture');
const kShapeMode = Symbol('shapeMode');
const kEmitting = Symbol('events.emitting');
const errorMonitor = Symbol('events.errorMonitor');

let defaultMaxListeners = 10;

const failures = () => require('internal/events/failures');

function checkListener(listener) {
  if (typeof listener !== 'function') require('internal/validate').validateFunction(listener, 'listener');
}

function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

function clear(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

// In shape mode, which streams use, `_events` was laid out beforehand and keeps its keys when listeners leave.
function setShapeMode(emitter, isFixed) {
  if (quirks.emitterHasShapeMode) emitter[kShapeMode] = isFixed;
}

function init(options) {
  const hasOwnTable = this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
  if (!hasOwnTable) clear(this);
  setShapeMode(this, hasOwnTable);
  this._maxListeners = this._maxListeners || undefined;
  if (!quirks.capturesRejections) return;
  const captures = options?.captureRejections;
  if (captures) require('internal/validate').validateBoolean(captures, 'options.captureRejections');
  this[kCapture] = captures || EventEmitter.prototype[kCapture];
}

// A copy, so that changes made during an emit do not reach it.
function registered(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

const unwrap = (listener) => listener.listener ?? listener;
const standsFor = (candidate, listener) => candidate === listener || candidate.listener === listener;
const limitOf = (emitter) => emitter._maxListeners ?? EventEmitter.defaultMaxListeners;

function add(emitter, type, listener, atFront) {
  checkListener(listener);
  if (emitter._events === undefined) clear(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, unwrap(listener));

  const table = emitter._events;
  if (table[type] === undefined) {
    table[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof table[type] === 'function') {
    table[type] = [table[type]];
    if (quirks.listenerListCountsEmits) table[type][kEmitting] = 0;
  }
  const list = table[type];
  list.splice(atFront ? 0 : list.length, 0, listener);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    failures().warnOfLeak(emitter, type, list.length, limit);
  }
  return emitter;
}

function firingOnce(emitter, type, listener) {
  checkListener(listener);
  let hasFired = false;
  const wrapper = (...args) => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(type, wrapper);
    return Reflect.apply(listener, emitter, args);
  };
  Object.defineProperty(wrapper, 'name', { value: quirks.onceWrapperName });
  wrapper.listener = listener;
  return wrapper;
}

function dropType(emitter, type) {
  if (--emitter._eventsCount === 0) clear(emitter);
  else delete emitter._events[type];
}

function removeListener(type, listener) {
  checkListener(listener);
  const table = this._events;
  const candidates = registered(this, type);
  const index = candidates.findLastIndex((candidate) => standsFor(candidate, listener));
  if (index < 0) return this;

  let announced = unwrap(candidates[index]);
  if (typeof table[type] !== 'function') {
    table[type].splice(index, 1);
    if (table[type].length === 1) table[type] = table[type][0];
    if (!quirks.removalAnnouncesUnwrappedListener) announced = listener;
  } else {
    const isFixed = this[kShapeMode];
    if (isFixed) {
      table[type] = undefined;
      this._eventsCount--;
    } else {
      dropType(this, type);
    }
    if (!quirks.announcesEveryRemoval && (isFixed || this._eventsCount === 0)) return this;
  }
  if (table.removeListener !== undefined) this.emit('removeListener', type, announced);
  return this;
}

function removeAllListeners(type) {
  const table = this._events;
  if (table === undefined) return this;
  const isWatched = table.removeListener !== undefined;
  if (arguments.length === 0) {
    if (isWatched) {
      const others = Reflect.ownKeys(table).filter((name) => name !== 'removeListener');
      for (const name of [...others, 'removeListener']) this.removeAllListeners(name);
    }
    clear(this);
  } else if (isWatched) {
    for (const listener of registered(this, type).reverse()) this.removeListener(type, listener);
    return this;
  } else if (table[type] !== undefined) {
    dropType(this, type);
  }
  setShapeMode(this, false);
  return this;
}

function emit(type, ...args) {
  if (type === 'error') {
    const table = this._events;
    if (table?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (table?.error === undefined) throw failures().unhandledError(args[0]);
  }
  const listeners = registered(this, type);
  for (let i = 0; i < listeners.length; i++) {
    const result = Reflect.apply(listeners[i], this, args);
    if (result !== undefined && result !== null && this[kCapture]) {
      failures().captureRejection(this, kCapture, result, type, args);
    }
  }
  return listeners.length > 0;
}

function addListener(type, listener) {
  return add(this, type, listener, false);
}

Object.defineProperty(EventEmitter.prototype, kCapture, { value: false, writable: true });
Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  setMaxListeners(limit) {
    if (typeof limit !== 'number' || !(limit >= 0)) failures().rejectLimit(limit, 'setMaxListeners');
    this._maxListeners = limit;
    return this;
  },
  getMaxListeners() {
    return limitOf(this);
  },
  emit,
  addListener,
  on: addListener,
  prependListener(type, listener) {
    return add(this, type, listener, true);
  },
  once(type, listener) {
    this.on(type, firingOnce(this, type, listener));
    return this;
  },
  prependOnceListener(type, listener) {
    this.prependListener(type, firingOnce(this, type, listener));
    return this;
  },
  removeListener,
  off: removeListener,
  removeAllListeners,
  listeners(type) {
    return registered(this, type).map(unwrap);
  },
  rawListeners(type) {
    return registered(this, type);
  },
  listenerCount(type, listener) {
    const all = registered(this, type);
    if (listener === undefined || listener === null || !quirks.listenerCountTakesListener) return all.length;
    return all.filter((candidate) => standsFor(candidate, listener)).length;
  },
  eventNames() {
    const names = this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
    return quirks.eventNamesSkipsEmptySlots ? names.filter((name) => this._events[name] !== undefined) : names;
  },
});

const helpers = () => require('internal/events/helpers');

Object.assign(EventEmitter, {
  addAbortListener: (signal, listener) => helpers().addAbortListener(signal, listener),
  once: (emitter, name, options = {}) => require('internal/events/once')(emitter, name, options),
  on: (emitter, name, options = {}) => require('internal/events/on').iterate(emitter, name, options, (args) => args),
  getEventListeners: (emitter, type) => helpers().getEventListeners(emitter, type),
  getMaxListeners: (emitter) => helpers().getMaxListeners(emitter),
  listenerCount: (emitter, type) => helpers().listenerCount(emitter, type),
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,
  setMaxListeners: (limit = defaultMaxListeners, ...emitters) => helpers().setMaxListeners(limit, emitters),
  init,
});

const accessor = (get, set) => ({ get, set, enumerable: true, configurable: true });

Object.defineProperties(EventEmitter, {
  captureRejections: accessor(
    () => EventEmitter.prototype[kCapture],
    (value) => {
      require('internal/validate').validateBoolean(value, 'EventEmitter.captureRejections');
      EventEmitter.prototype[kCapture] = value;
    },
  ),
  EventEmitterAsyncResource: accessor(() => require('internal/events/async-resource')),
  defaultMaxListeners: accessor(
    () => defaultMaxListeners,
    (limit) => {
      if (typeof limit !== 'number' || !(limit >= 0)) failures().rejectLimit(limit, 'defaultMaxListeners');
      defaultMaxListeners = limit;
    },
  ),
});

module.exports = EventEmitter;
