'use strict';
// Mock functions and methods.

const { refuse } = require('engine/runtime');
const { invalidArgValue } = require('internal/errors');
const { validateFunction, validateInteger, validateObject } = require('internal/validate');

const isOptions = (value) => typeof value === 'object' && value !== null;

// Returns a function that acts as the original, and records its calls.
function spyOn(original, given, { times = Infinity }, putBack) {
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  let implementation = given;
  let calls = [];
  const onlyOnce = new Map();
  const mock = new (class MockFunctionContext {
    get calls() {
      return [...calls];
    }
    callCount() {
      return calls.length;
    }
    resetCalls() {
      calls = [];
    }
    restore() {
      if (putBack) putBack();
      else implementation = original;
    }
    mockImplementation(replacement) {
      validateFunction(replacement, 'implementation');
      implementation = replacement;
    }
    mockImplementationOnce(replacement, onCall = calls.length) {
      validateFunction(replacement, 'implementation');
      validateInteger(onCall, 'onCall', calls.length);
      onlyOnce.set(onCall, replacement);
    }
  })();

  function record(call, perform) {
    const chosen = onlyOnce.get(calls.length) ?? implementation;
    onlyOnce.delete(calls.length);
    if (calls.length + 1 === times) mock.restore();
    let result, error;
    try {
      return (result = perform(chosen));
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      const receiver = call.target ? result : call.this;
      calls.push({
        __proto__: null,
        arguments: call.args,
        error,
        result,
        stack: new Error(),
        target: call.target,
        this: receiver,
      });
    }
  }

  return new Proxy(original, {
    __proto__: null,
    get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    apply: (target, thisArg, args) => record({ args, this: thisArg }, (fn) => Reflect.apply(fn, thisArg, args)),
    construct: (target, args, newTarget) => record({ args, target }, (fn) => Reflect.construct(fn, args, newTarget)),
  });
}

function inheritedDescriptor(object, key) {
  return object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, key) ?? inheritedDescriptor(Object.getPrototypeOf(object), key));
}

class MockTracker {
  #spies = [];
  #timers;

  get timers() {
    return (this.#timers ??= new (require('internal/test/mock-timers').MockTimers)());
  }

  fn(...args) {
    const options = args.find(isOptions) ?? {};
    const [original = function () {}, implementation = original] = args.filter((arg) => !isOptions(arg));
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    return this.#keep(spyOn(original, implementation, options));
  }

  method(object, name, ...rest) {
    const options = rest.find(isOptions) ?? {};
    return this.#replace(object, name, (options.getter && 'get') || (options.setter && 'set') || 'value', rest);
  }

  getter(object, name, ...rest) {
    return this.#replace(object, name, 'get', rest);
  }

  setter(object, name, ...rest) {
    return this.#replace(object, name, 'set', rest);
  }

  #replace(object, name, part, rest) {
    if (typeof object !== 'function') validateObject(object, 'object');
    const descriptor = inheritedDescriptor(object, name);
    const original = descriptor?.[part];
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const implementation = rest[0] === undefined || isOptions(rest[0]) ? original : rest[0];
    validateFunction(implementation, 'implementation');
    // Node leaves a method in place whose name is a symbol.
    const putBack = typeof name === 'string' && (() => Object.defineProperty(object, name, descriptor));
    const spy = spyOn(original, implementation, rest.find(isOptions) ?? {}, putBack);
    Object.defineProperty(object, name, { ...descriptor, [part]: spy });
    return this.#keep(spy);
  }

  #keep(spy) {
    this.#spies.push(spy);
    return spy;
  }

  module() {
    refuse('mock.module');
  }

  property() {
    refuse('mock.property');
  }

  restoreAll() {
    for (const spy of this.#spies) spy.mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#spies = [];
  }
}

module.exports = { MockTracker };
