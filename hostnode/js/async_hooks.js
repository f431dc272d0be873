'use strict';
// AsyncLocalStorage and AsyncResource. The engine carries one context from where a callback is registered to where
// it runs: a Map from storage to store, which is copied and never changed. Hooks and async ids are not modelled.

const { getContext, refuse, setContext } = require('engine/runtime');
const quirks = require('internal/quirks/process');
const { validateFunction, validateObject, validateString } = require('internal/validate');
const { conform } = require('native/surface');

class AsyncResource {
  #context = getContext();

  constructor(type) {
    validateString(type, 'type');
  }

  runInAsyncScope(fn, thisArg, ...args) {
    const outer = getContext();
    setContext(this.#context);
    try {
      return Reflect.apply(fn, thisArg, args);
    } finally {
      if (quirks.contextLivesOnResource) this.#context = getContext();
      setContext(outer);
    }
  }

  emitDestroy() {
    return this;
  }

  bind(fn, thisArg) {
    validateFunction(fn, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(fn, thisArg === undefined ? this : thisArg, ...args);
    }
    if (quirks.boundFunctionHasResource) {
      const get = () => refuse('the asyncResource property of a bound function');
      Object.defineProperty(bound, 'asyncResource', { get, configurable: true });
    }
    return Object.defineProperty(bound, 'length', { value: fn.length });
  }

  static bind(fn, type, thisArg) {
    return new AsyncResource(type || fn.name || 'bound-anonymous-fn').bind(fn, thisArg);
  }
}

class AsyncLocalStorage {
  #name = '';
  #defaultValue;
  #isDisabled = false;

  constructor(options = {}) {
    if (quirks.contextLivesOnResource) return;
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    if (options.name !== undefined) this.#name = `${options.name}`;
  }

  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncResource.bind((fn, ...args) => fn(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = getContext();
    return !this.#isDisabled && context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store) {
    this.#isDisabled = false;
    setContext(new Map(getContext()).set(this, store));
  }

  run(store, fn, ...args) {
    const outer = this.getStore();
    if (Object.is(store, outer)) return Reflect.apply(fn, null, args);
    this.enterWith(store);
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      // Only this storage goes back: what others entered meanwhile stays.
      setContext(new Map(getContext()).set(this, outer));
    }
  }

  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  disable() {
    if (quirks.contextLivesOnResource) this.#isDisabled = true;
    // The one change in place: callbacks that were registered in this very context lose the store too.
    else getContext()?.delete(this);
  }
}

for (const Class of [AsyncLocalStorage, AsyncResource]) {
  conform(Class, Class.name);
  conform(Class.prototype, `${Class.name}.prototype`);
}

module.exports = { AsyncLocalStorage, AsyncResource };
