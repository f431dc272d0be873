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
  newClass(body) {
    const constructor = function (...args) {
      // %built-in class
      return body(new.target, this, args);
    };
    return constructor;
  },
});
