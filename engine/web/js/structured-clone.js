'use strict';
// structuredClone. https://html.spec.whatwg.org/multipage/structured-data.html#structured-cloning

const { refuse } = require('engine/runtime');
const { deserialize, serialize } = require('engine/serialization');

function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw require('host/errors').missingArgs('value');
  if (options !== undefined && typeof options !== 'object') {
    refuse('structuredClone with options that are not an object');
  }
  const transfer = [...(options?.transfer ?? [])];
  if (transfer.some((item) => Object(item) !== item)) refuse('structuredClone with a primitive to transfer');
  return deserialize(serialize(value, transfer)).value;
}

module.exports = { structuredClone };
