'use strict';
// Objects that are streams in Node and are made here without the classes, which cost time to load.

const kBase = Symbol('stream class');

// Makes `instanceof` hold between the heirs of a prototype and the class of that name, with its ancestors.
function standFor(prototype, name) {
  Object.defineProperty(prototype, kBase, { value: name });
}

function classesOf(object) {
  const name = object?.[kBase];
  if (name === undefined) return [];
  const { Duplex, Readable, Stream, Transform, Writable } = require('stream');
  if (name === 'Writable') return [Stream, Writable];
  return [Stream, Writable, Readable, Duplex, name === 'Socket' ? require('internal/net/socket').Socket : Transform];
}

module.exports = { classesOf, standFor };
