'use strict';
// A Hash or Hmac is a Transform. Few are used as one, so each becomes one only when it is.

const { refuse } = require('engine/runtime');
const { standFor } = require('internal/streams/stand-ins');

const METHODS = `write end read push pipe unpipe on once off addListener removeListener prependListener emit
  listenerCount setEncoding destroy cork uncork pause resume toArray`.split(/\s+/);
const MEMBERS = [...METHODS, 'readable', 'writable', 'destroyed', 'closed', Symbol.asyncIterator];

function becomeStream(object, { options, takeDigest }) {
  const { Transform } = require('internal/streams/duplex');
  const prototype = Object.getPrototypeOf(object);
  if (!Object.hasOwn(prototype, 'update')) refuse('a subclass of a hash as a stream');
  const own = Object.getOwnPropertyDescriptors(prototype);
  for (const key of MEMBERS) delete own[key];
  const members = {
    __proto__: Object.create(Transform.prototype, own),
    _transform(chunk, encoding, done) {
      this.update(chunk, encoding);
      done();
    },
    _flush: (done) => done(null, takeDigest(object)),
  };
  Transform.call(Object.setPrototypeOf(object, members), { ...options, decodeStrings: false });
  return object;
}

// `optionsOf` gives what an instance was made with, and `takeDigest` its result.
module.exports = function addStreamMembers(Class, optionsOf, takeDigest) {
  const asStream = (object) => becomeStream(object, { options: optionsOf(object), takeDigest });
  for (const key of MEMBERS) {
    Object.defineProperty(Class.prototype, key, {
      configurable: true,
      get() {
        return this === Class.prototype ? undefined : asStream(this)[key];
      },
    });
  }
  standFor(Class.prototype, 'Transform');
  const hasInstance = (value) => value?.update === Class.prototype.update && value.digest === Class.prototype.digest;
  Object.defineProperty(Class, Symbol.hasInstance, { value: hasInstance });
};
