'use strict';
// AsyncLocalStorage and AsyncResource. Hooks and async ids are not modelled.

const { refuse } = require('engine/runtime');
const { newResource, runIn } = require('internal/context');
const quirks = require('internal/quirks/process');
const { validateFunction, validateString } = require('internal/validate');
const { conform } = require('native/surface');

class AsyncResource {
  #context = newResource();

  constructor(type) {
    validateString(type, 'type');
  }

  runInAsyncScope(fn, thisArg, ...args) {
    return runIn(this.#context, fn, thisArg, args);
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

const AsyncLocalStorage = require(`internal/storage/${quirks.contextLivesOnResource ? 'on-resources' : 'in-frames'}`);

const statics = {
  bind: (fn) => AsyncResource.bind(fn),
  snapshot: () => AsyncResource.bind((fn, ...args) => fn(...args)),
};
for (const [name, value] of Object.entries(statics)) {
  Object.defineProperty(AsyncLocalStorage, name, { value, writable: true, configurable: true });
}

for (const Class of [AsyncLocalStorage, AsyncResource]) {
  conform(Class, Class.name);
  conform(Class.prototype, `${Class.name}.prototype`);
}

module.exports = { AsyncLocalStorage, AsyncResource };
