'use strict';
// goja gives the apply and construct traps an array that shares memory with its stack, so an array that outlives the
// call changes. This hands them a copy. It also makes instanceof work, which goja refuses for a proxy.

const NativeProxy = Proxy;
const { apply, get } = Reflect;
const { slice } = Array.prototype;
const ARGUMENT_LIST_INDEX = { __proto__: null, apply: 2, construct: 1 };

const { hasInstance } = Symbol;
const FunctionPrototype = Function.prototype;
const { isPrototypeOf } = Object.prototype;

function ordinaryHasInstance(value) {
  if (Object(value) !== value) return false;
  const { prototype } = this;
  if (Object(prototype) !== prototype) {
    throw new TypeError(`Function has non-object prototype '${String(prototype)}' in instanceof check`);
  }
  return apply(isPrototypeOf, prototype, [value]);
}

function mendingHasInstance(handler, trap) {
  return (target, key, receiver) => {
    const value = trap ? apply(trap, handler, [target, key, receiver]) : get(target, key, receiver);
    const isBuiltIn = key === hasInstance && value === FunctionPrototype[hasInstance];
    return isBuiltIn && target !== FunctionPrototype ? ordinaryHasInstance : value;
  };
}

function copyingArguments(handler) {
  // The handler cannot be the target, since a proxy must report a frozen target's own values.
  const printsAsHandler = { [Symbol.for('nodejs.util.inspect.custom')]: () => handler };
  return new NativeProxy(printsAsHandler, {
    __proto__: null,
    get(_, name) {
      const trap = handler[name];
      if (name === 'get' && typeof (trap ?? get) === 'function') return mendingHasInstance(handler, trap);
      if (typeof trap !== 'function') return trap;
      return (...args) => {
        const index = ARGUMENT_LIST_INDEX[name];
        if (index !== undefined) args[index] = apply(slice, args[index], []);
        const result = apply(trap, handler, args);
        if (name === 'construct' && Object(result) !== result) {
          throw new TypeError(`'construct' on proxy: trap returned non-object ('${String(result)}')`);
        }
        return result;
      };
    },
  });
}

module.exports = { copyingArguments };
