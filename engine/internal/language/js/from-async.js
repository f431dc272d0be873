'use strict';

// Array.fromAsync: https://tc39.es/proposal-array-from-async/

const { openAsync, refuse } = require('engine/runtime');

const { construct, defineProperty } = Reflect;
const { asyncIterator, iterator } = Symbol;

function isConstructor(value) {
  try {
    construct(Object, [], value);
    return true;
  } catch {
    return false;
  }
}

function put(array, index, value) {
  if (!defineProperty(array, index, { value, writable: true, enumerable: true, configurable: true })) {
    throw new TypeError(`Cannot define property ${index}, object is not extensible`);
  }
}

function close(opened) {
  try {
    return opened.close();
  } catch {
    return refuse('Array.fromAsync of an iterator whose return() throws');
  }
}

module.exports = {
  async fromAsync(items, map = undefined, thisArgument = undefined) {
    if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
    const asyncMethod = items[asyncIterator];
    const method = asyncMethod ?? items[iterator];
    let result;
    let length = 0;
    if (method !== undefined && method !== null) {
      result = isConstructor(this) ? new this() : [];
      const source = { [asyncMethod ? asyncIterator : iterator]: () => Reflect.apply(method, items, []) };
      const opened = openAsync(source);
      try {
        for (; ; length++) {
          const step = await opened.next();
          if (Object(step) !== step) throw new TypeError('Iterator result Array.fromAsync is not an object');
          if (step.done) break;
          put(result, length, map ? await Reflect.apply(map, thisArgument, [step.value, length]) : step.value);
        }
      } catch (error) {
        // Unlike for await, V8 closes the iterator after any failure, and again each time that closing rejects.
        let latest = error;
        for (let closing; (closing = close(opened));) {
          try {
            await closing[0];
            break;
          } catch (closingError) {
            latest = closingError;
          }
        }
        throw latest;
      }
    } else {
      const count = Math.max(Math.trunc(+items.length) || 0, 0);
      result = isConstructor(this) ? new this(count) : new Array(count);
      for (; length < count; length++) {
        const item = await items[length];
        put(result, length, map ? await Reflect.apply(map, thisArgument, [item, length]) : item);
      }
    }
    result.length = length;
    return result;
  },
};
