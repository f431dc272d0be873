'use strict';
// PerformanceObserver, for marks, measures and timed calls. One immediate serves all observers that have entries.

const { refuse } = require('engine/runtime');
const timing = require('engine/user-timing');
const { defineInterface, domException } = require('engine/web-interface');
const errors = require('internal/errors');
const { validateFunction, validateObject } = require('internal/validate');
const { labelled, setImmediate } = require('native/scheduling');

const MODELLED = ['function', 'mark', 'measure'];
const UNMODELLED = ['dns', 'gc', 'http', 'http2', 'net', 'quic', 'resource'];
const CONSTRUCTION_KEY = Symbol('PerformanceObserverEntryList');

// These hold the observers' states.
const connected = new Set();
const waiting = new Set();
let scheduled = false;

function deliver() {
  scheduled = false;
  const batch = [...waiting];
  waiting.clear();
  for (const { observer, callback, entries } of batch) {
    callback.call(observer, new PerformanceObserverEntryList(CONSTRUCTION_KEY, entries.splice(0)), observer);
  }
}

function give(state, entries) {
  state.entries.push(...entries);
  waiting.add(state);
  if (!scheduled) labelled('PerformanceObserver callbacks', () => setImmediate(deliver));
  scheduled = true;
}

timing.watchEntries((entry) => {
  for (const state of connected) {
    if (state.types.has(entry.entryType)) give(state, [entry]);
  }
});

function isObservable(type) {
  if (UNMODELLED.includes(type)) refuse(`performance entries of type ${type}`);
  return MODELLED.includes(type);
}

class PerformanceObserverEntryList {
  #entries;

  constructor(key = undefined, entries = undefined) {
    if (key !== CONSTRUCTION_KEY) throw errors.illegalConstructor();
    this.#entries = entries.sort(timing.byStartTime);
  }

  getEntries() {
    return [...this.#entries];
  }

  getEntriesByType(type) {
    if (arguments.length === 0) throw errors.missingArgs('type');
    return this.#entries.filter((entry) => entry.entryType === `${type}`);
  }

  getEntriesByName(name, type = undefined) {
    if (arguments.length === 0) throw errors.missingArgs('name');
    return this.#entries.filter((entry) => entry.name === `${name}` && entry.entryType === (type ?? entry.entryType));
  }
}

class PerformanceObserver {
  #state;
  // An observer is for a list of types or for single ones, until it is disconnected.
  #takesList;

  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#state = { observer: this, callback, entries: [], types: new Set() };
  }

  static get supportedEntryTypes() {
    return refuse('PerformanceObserver.supportedEntryTypes');
  }

  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    const [state, takesList] = [this.#state, entryTypes !== undefined];
    if (!takesList && type === undefined) throw errors.missingArgs('options.entryTypes', 'options.type');
    if (takesList && type !== undefined) refuse('observing with both entryTypes and type');
    if ((this.#takesList ??= takesList) !== takesList) {
      const wanted = takesList ? 'multiple observations' : 'single observation';
      throw domException(`PerformanceObserver can not change to ${wanted}`, 'InvalidModificationError');
    }
    if (takesList) {
      if (!Array.isArray(entryTypes)) throw errors.invalidArgType('options.entryTypes', 'string[]', entryTypes);
      state.types = new Set(entryTypes.filter(isObservable));
      if (state.types.size === 0) this.disconnect();
    } else if (isObservable(type)) {
      state.types.add(type);
      if (buffered) give(state, timing.getEntriesByType(type));
    }
    if (state.types.size > 0) connected.add(state);
  }

  disconnect() {
    connected.delete(this.#state);
    waiting.delete(this.#state);
    this.#state.entries.length = 0;
    this.#state.types.clear();
    this.#takesList = undefined;
  }

  takeRecords() {
    return this.#state.entries.splice(0);
  }
}

for (const Class of [PerformanceObserver, PerformanceObserverEntryList]) {
  defineInterface(Class, () => refuse(`printing a ${Class.name}`));
}

module.exports = { PerformanceObserver, PerformanceObserverEntryList };
