// What Go cannot do through goja's API: private fields, and constructors that see new.target.
(function () {
  'use strict';
  const { construct, getOwnPropertyDescriptor, ownKeys, setPrototypeOf } = Reflect;

  class Slot extends function (object) {
    return object;
  } {
    #value;
    constructor(object, value) {
      super(object);
      this.#value = value;
    }
    static read = (object) => (#value in object ? object.#value : undefined);
  }

  return {
    Array,
    Function,
    Symbol,
    AggregateError,
    Error,
    EvalError,
    RangeError,
    ReferenceError,
    SyntaxError,
    TypeError,
    URIError,
    construct,
    getOwnPropertyDescriptor,
    ownKeys,
    preventExtensions: Object.preventExtensions,
    functionToString: Function.prototype.toString,
    readSlot: Slot.read,
    setSlot: (object, value) => new Slot(object, value),
    newClass(body, parent) {
      const constructor = function (...args) {
        return body(new.target, this, args);
      };
      if (parent) setPrototypeOf(constructor, parent);
      return constructor;
    },
  };
});
