'use strict';
// How a worker's uncaught exception reaches its parent: an error keeps its standard class and all its properties.

const { inspect } = require('engine/inspect');
const { pack, unpack } = require('engine/serialization');

const CLASSES = { TypeError, RangeError, URIError, SyntaxError, ReferenceError, EvalError, Error };

const isData = (value) => typeof value !== 'function' && typeof value !== 'symbol';

function describe(thrown) {
  const name = Object.keys(CLASSES).find((each) => thrown instanceof CLASSES[each]);
  if (name === undefined) return { value: thrown };
  const properties = {};
  for (let holder = thrown; holder !== Object.prototype && holder !== null; holder = Object.getPrototypeOf(holder)) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      if (Object.hasOwn(properties, key) || !isData(thrown[key])) continue;
      const { enumerable } = Object.getOwnPropertyDescriptor(holder, key);
      properties[key] = { value: thrown[key], enumerable, writable: true, configurable: true };
    }
  }
  return { name, properties };
}

function packError(thrown) {
  try {
    return pack(describe(thrown));
  } catch {
    return pack({ value: inspect(thrown) });
  }
}

function unpackError(parcel) {
  const { name, properties, value } = unpack(parcel).value;
  if (name === undefined) return value;
  properties[Symbol.toStringTag] = { value: 'Error', writable: true, configurable: true };
  return Object.create(CLASSES[name].prototype, properties);
}

module.exports = { packError, unpackError };
