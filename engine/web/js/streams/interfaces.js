'use strict';
// What the classes of streams have in common: their hidden state, and how they read their arguments.
// A `call` is as in ['ReadableStream', 'tee'], or ['ReadableStream'] for the constructor.

const { refuse } = require('engine/runtime');
const { defineInspect, defineInterface, kSerialize } = require('engine/web-interface');
const host = require('host/streams');

const streamError = (...args) => require('host/stream-errors')(...args);
const isObject = (value) => Object(value) === value;

// The states behind the instances of one class.
class Slots {
  #states = new WeakMap();

  constructor(name) {
    this.name = name;
  }

  attach(instance, state) {
    this.#states.set(instance, state);
    return instance;
  }

  find(value) {
    return this.#states.get(value);
  }

  of(receiver, member) {
    const state = this.find(receiver);
    if (state === undefined) throw streamError('receiver', [this.name, member]);
    return state;
  }

  // For an argument, which Node calls by that name.
  from(value, name, call) {
    const state = this.find(value);
    if (state === undefined) throw streamError('notInstance', call, name, value, this.name);
    return state;
  }
}

const readables = new Slots('ReadableStream');
const writables = new Slots('WritableStream');

// `fieldsOf(instance)` gives what the console shows of an instance.
function defineStreamClass(Class, fieldsOf) {
  defineInterface(Class);
  defineInspect(Class, function (depth, options) {
    if (depth < 0) return this;
    const fields = fieldsOf(this);
    const nested = { ...options, depth: options.depth === null ? null : options.depth - 1 };
    return `${Class.name} ${require('engine/inspect').inspect(fields, nested)}`;
  });
  Object.defineProperty(Class.prototype, kSerialize, { value: () => refuse(`cloning a ${Class.name}`) });
}

function checkDictionary(value, name, call) {
  const isTaken = value === undefined || isObject(value) || host.takesPrimitive(value, name);
  if (!isTaken) throw streamError('notObject', call, name, value);
}

function callback(value, name, call) {
  if (typeof value === 'function') return value;
  if (!value && host.ignoresFalsyCallbacks && !name.endsWith('.size')) return undefined;
  throw streamError('notFunction', call, name, value);
}

function reserved(value, name, call) {
  throw streamError('reservedType', call, name, value);
}

const CONVERTERS = {
  __proto__: null,
  highWaterMark(value, name, call) {
    const mark = +value;
    if (mark >= 0) return mark;
    throw streamError('highWaterMark', call, value, mark);
  },
  type(value, name, call) {
    if (name !== 'source.type') return reserved(value, name, call);
    if (`${value}` === 'bytes') return 'bytes';
    throw streamError('sourceType', call, value);
  },
  readableType: reserved,
  writableType: reserved,
  autoAllocateChunkSize(value) {
    return Number.isSafeInteger(value) && value >= 0
      ? value
      : refuse('an autoAllocateChunkSize that is no whole number');
  },
};

// Reads the members that `order` lists, such as 'strategy.size', from the arguments of a constructor.
// Returns the converted values by those names.
function readMembers(order, given, call) {
  const members = { __proto__: null };
  for (const name of order) {
    const [owner, key] = name.split('.');
    const value = given[owner]?.[key];
    if (value !== undefined) members[name] = (CONVERTERS[key] ?? callback)(value, name, call);
  }
  return members;
}

function readArguments(given, call) {
  for (const [name, value] of Object.entries(given)) checkDictionary(value, name, call);
  return readMembers(host.memberOrders[call[0]], given, call);
}

module.exports = {
  Slots,
  checkDictionary,
  defineStreamClass,
  isObject,
  readArguments,
  readMembers,
  readables,
  streamError,
  writables,
};
