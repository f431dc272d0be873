'use strict';
// Gives a class the outward shape of a Web IDL interface.

const kInspect = Symbol.for('nodejs.util.inspect.custom');

// Set on the prototype of an interface whose instances structuredClone rejects.
const kUncloneable = Symbol('kUncloneable');

// Names the method that returns [library, ...fields] for an instance that another agent can receive. It is given the
// function that serializes a value. The library's `revive(fields, read)` makes the copy.
const kSerialize = Symbol('kSerialize');

// Names the method that returns { fields, detach } for an instance that can be transferred. `fields` are as above.
const kTransfer = Symbol('kTransfer');

// The views of shared memory, which are proxies: { view, block, shared } for each.
const sharedViews = new WeakMap();

// Other proxies that can be cloned: [library, ...fields] for each, as kSerialize gives them.
const cloneableProxies = new WeakMap();

const interfacePrototypes = new WeakSet();

// Returns the name of the interface that an object is an instance of, if any.
function interfaceOf(object) {
  let prototype = Object.getPrototypeOf(object);
  while (prototype !== null && !interfacePrototypes.has(prototype)) prototype = Object.getPrototypeOf(prototype);
  return prototype === null ? undefined : object[Symbol.toStringTag];
}

// Makes members enumerable and sets the tag. `fieldsOf(instance)` gives what the console shows of an instance.
function defineInterface(Class, fieldsOf) {
  const { prototype } = Class;
  interfacePrototypes.add(prototype);
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  if (fieldsOf === undefined) return;
  defineInspect(Class, function (depth, options) {
    return depth < 0 ? this : describe(this, fieldsOf(this), options);
  });
}

// Defines a read-only attribute for each of `readers`, which takes an instance and returns the value.
function defineGetters({ prototype }, readers) {
  for (const [name, read] of Object.entries(readers)) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      enumerable: true,
      get() {
        return read(this);
      },
    });
  }
}

// The same for the fields of an instance's internal state.
function defineFields(Class, names, stateOf) {
  for (const name of names) defineGetters(Class, { [name]: (instance) => stateOf(instance)[name] });
}

function defineConstants(Class, constants) {
  for (const [name, value] of Object.entries(constants)) {
    for (const holder of [Class, Class.prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
  }
}

// The class loads only once something has gone wrong.
const domException = (message, name) => new (require('engine/dom-exception').DOMException)(message, name);

function defineInspect(Class, value) {
  Object.defineProperty(Class.prototype, kInspect, { value, writable: true, configurable: true });
}

function describe(instance, fields, options) {
  const depth = options.depth === null ? null : options.depth - 1;
  return `${instance.constructor.name} ${require('engine/inspect').inspect(fields, { ...options, depth })}`;
}

// Hidden state for the instances of one interface, which other modules of the engine can reach and snippets cannot.
function internalSlots(interfaceName) {
  const slots = new WeakMap();
  return {
    attach: (instance, state) => slots.set(instance, state),
    find: (value) => slots.get(value),
    of(instance) {
      const state = slots.get(instance);
      if (state === undefined) throw require('host/errors').invalidThis(interfaceName);
      return state;
    },
  };
}

module.exports = {
  cloneableProxies,
  defineConstants,
  defineFields,
  defineGetters,
  defineInspect,
  defineInterface,
  describe,
  domException,
  interfaceOf,
  internalSlots,
  kSerialize,
  kTransfer,
  kUncloneable,
  sharedViews,
};
