'use strict';
// What the classes of fetch have in common.

const { refuse } = require('engine/runtime');
const { defineInspect, kUncloneable } = require('engine/web-interface');
const web = require('host/web');

const IteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

// In Node all of these classes come from one large library, whose loading takes time.
require('host/network').loadLibrary?.();

// https://webidl.spec.whatwg.org/#js-iterable
function definePairIteration({ name, prototype }, pairsOf) {
  function iterate(instance, pick) {
    let index = 0;
    function next() {
      const pair = pairsOf(instance)[index++];
      return { value: pair && pick(pair), done: pair === undefined };
    }
    return Object.create({ __proto__: IteratorPrototype, [Symbol.toStringTag]: `${name} Iterator`, next });
  }
  Object.assign(prototype, {
    keys() {
      return iterate(this, ([key]) => key);
    },
    values() {
      return iterate(this, ([, value]) => value);
    },
    entries() {
      return iterate(this, (pair) => [...pair]);
    },
    forEach(callback, thisArg = undefined) {
      for (const [key, value] of iterate(this, (pair) => pair)) callback.call(thisArg, value, key, this);
    },
  });
  Object.defineProperty(prototype, Symbol.iterator, { value: prototype.entries, writable: true, configurable: true });
}

function definePrinting(Class, fieldsOf) {
  Object.defineProperty(Class.prototype, kUncloneable, { value: true });
  defineInspect(Class, function (depth, options) {
    if (web.fetchClassesPrintInternals) refuse(`printing a ${Class.name} on this version`);
    return `${Class.name} ${require('engine/inspect').inspect(fieldsOf(this), options)}`;
  });
}

module.exports = { definePairIteration, definePrinting };
