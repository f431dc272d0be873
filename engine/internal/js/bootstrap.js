// What Go cannot do through goja's API: private fields, and constructors that see new.target.
(function () {
  'use strict';
  const { construct, getOwnPropertyDescriptor, getPrototypeOf, ownKeys, setPrototypeOf } = Reflect;

  // A derived constructor makes no object of its own.
  class Given extends null {
    constructor(object) {
      return object;
    }
  }

  // Each call makes a private field of its own.
  function newSlot() {
    class Slot extends Given {
      #value;
      constructor(object, value) {
        super(object);
        this.#value = value;
      }
      static read = (object) => (#value in object ? object.#value : undefined);
    }
    return [Slot.read, (object, value) => new Slot(object, value)];
  }

  return {
    Error,
    Function,
    Symbol,
    construct,
    getOwnPropertyDescriptor,
    ownKeys,
    preventExtensions: Object.preventExtensions,
    functionToString: Function.prototype.toString,
    iteratorPrototype: () => getPrototypeOf(getPrototypeOf(function* () {}).prototype),
    power: (base, exponent) => base ** exponent,
    toNumeric: (value) => -(-value),
    newSlot,
    newClass(body, parent) {
      const constructor = function (...args) {
        // %built-in class
        return body(new.target, this, args);
      };
      if (parent) setPrototypeOf(constructor, parent);
      return constructor;
    },
  };
});
