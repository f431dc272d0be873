'use strict';
// goja gives the apply and construct traps an array that shares memory with its stack, so an array that outlives the
// call changes. This Proxy hands them a copy.

const NativeProxy = Proxy;
const { apply } = Reflect;
const { slice } = Array.prototype;
const ARGUMENT_LIST_INDEX = { __proto__: null, apply: 2, construct: 1 };

function copyingArguments(handler) {
  // The handler cannot be the target, since a proxy must report a frozen target's own values.
  const printsAsHandler = { [Symbol.for('nodejs.util.inspect.custom')]: () => handler };
  return new NativeProxy(printsAsHandler, {
    __proto__: null,
    get(_, name) {
      const trap = handler[name];
      if (typeof trap !== 'function') return trap;
      return (...args) => {
        const index = ARGUMENT_LIST_INDEX[name];
        if (index !== undefined) args[index] = apply(slice, args[index], []);
        return apply(trap, handler, args);
      };
    },
  });
}

function handlerFor(target, handler) {
  if (Object(target) !== target || Object(handler) !== handler) {
    throw new TypeError('Cannot create proxy with a non-object as target or handler');
  }
  return typeof target === 'function' ? copyingArguments(handler) : handler;
}

// Bound, because the real one has no prototype property.
const CopyingProxy = function (target, handler) {
  if (!new.target) throw new TypeError("Constructor Proxy requires 'new'");
  return new NativeProxy(target, handlerFor(target, handler));
}.bind();
const revocable = (target, handler) => NativeProxy.revocable(target, handlerFor(target, handler));

Object.defineProperty(CopyingProxy, 'name', { value: 'Proxy' });
Object.defineProperty(CopyingProxy, 'revocable', { value: revocable, writable: true, configurable: true });
Reflect.set(globalThis, 'Proxy', CopyingProxy);
