// What Go cannot do through goja's API, and the built-ins that every run sets up, as goja made them.
({
  Error,
  Function,
  preventExtensions: Object.preventExtensions,
  seal: Object.seal,
  functionToString: Function.prototype.toString,
  *generator() {},
  power: (base, exponent) => base ** exponent,
  toNumeric: (value) => -(-value),
  // Each call makes a private field of its own. A derived constructor can give it to an object that exists already.
  newSlot() {
    class Given extends null {
      constructor(object) {
        return object;
      }
    }
    class Slot extends Given {
      #value;
      constructor(object, value) {
        super(object);
        this.#value = value;
      }
      static read = (object) => (#value in object ? object.#value : undefined);
    }
    return [Slot.read, (object, value) => new Slot(object, value)];
  },
  newClass(body) {
    const constructor = function (...args) {
      // %built-in class
      return body(new.target, this, args);
    };
    return constructor;
  },
});
