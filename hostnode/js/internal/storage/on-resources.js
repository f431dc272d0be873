'use strict';
// AsyncLocalStorage up to Node 22. A store is a property of the running resource, such as a timer or a promise, and
// new resources copy it while its storage is enabled.

const { getContext, inheritOnly } = require('engine/runtime');

const enabledKeys = new Set();

function setEnabled(key, isEnabled) {
  if (enabledKeys.has(key) === isEnabled) return;
  if (isEnabled) enabledKeys.add(key);
  else enabledKeys.delete(key);
  inheritOnly(...enabledKeys);
}

module.exports = class AsyncLocalStorage {
  #key = Symbol('store');

  getStore() {
    return enabledKeys.has(this.#key) ? getContext()[this.#key] : undefined;
  }

  enterWith(store) {
    setEnabled(this.#key, true);
    getContext()[this.#key] = store;
  }

  run(store, fn, ...args) {
    if (Object.is(store, this.getStore())) return Reflect.apply(fn, null, args);
    const resource = getContext();
    const outer = resource[this.#key];
    setEnabled(this.#key, true);
    resource[this.#key] = store;
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      resource[this.#key] = outer;
    }
  }

  exit(fn, ...args) {
    const wasEnabled = enabledKeys.has(this.#key);
    this.disable();
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      if (wasEnabled) setEnabled(this.#key, true);
    }
  }

  disable() {
    setEnabled(this.#key, false);
  }
};
