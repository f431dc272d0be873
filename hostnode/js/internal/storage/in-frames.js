'use strict';
// AsyncLocalStorage from Node 24. The context is a Map from storage to store, which is copied and not changed.

const { getContext, setContext } = require('engine/runtime');
const { validateObject } = require('internal/validate');

// What withScope returns. Disposing of it brings back the store from before.
class RunScope {
  #leave;

  constructor(leave) {
    this.#leave = leave;
  }

  dispose() {
    this.#leave?.();
    this.#leave = null;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

module.exports = class AsyncLocalStorage {
  #name = '';
  #defaultValue;

  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    if (options.name !== undefined) this.#name = `${options.name}`;
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = getContext();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store) {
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
      this.enterWith(outer);
    }
  }

  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  withScope(store) {
    const outer = this.getStore();
    this.enterWith(store);
    return new RunScope(() => this.enterWith(outer));
  }

  // The one change in place: callbacks that were registered in this very context lose the store too.
  disable() {
    getContext()?.delete(this);
  }
};
