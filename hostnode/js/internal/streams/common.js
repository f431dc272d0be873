'use strict';
// What every part of the streams uses: the keys of their state, ticks with labels, and errors.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { labelled, nextTick } = require('internal/scheduling');

const errors = () => require('internal/errors');

const MESSAGES = {
  ERR_METHOD_NOT_IMPLEMENTED: (name) => `The ${name} method is not implemented`,
  ERR_MULTIPLE_CALLBACK: () => 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: (name) => `Cannot call ${name} after a stream was finished`,
  ERR_STREAM_CANNOT_PIPE: () => 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: (name) => `Cannot call ${name} after a stream was destroyed`,
  ERR_STREAM_PREMATURE_CLOSE: () => 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: () => 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: () => 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: () => 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: () => 'write after end',
};

const failure = (code, name) => errors().coded(Error, code, MESSAGES[code](name));
const nullValue = () => errors().coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
const abortError = (signal) => new (errors().AbortError)(undefined, signal && { cause: signal.reason });

function badChunk(chunk) {
  const views = quirks.takesAnyView ? ['TypedArray', 'DataView'] : ['Uint8Array'];
  return errors().invalidArgType('chunk', ['string', 'Buffer', ...views], chunk);
}

function badReturn(expected, name, value) {
  const got = errors().describeReceived(value);
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
  return errors().coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

// Returns undefined for what holds no bytes.
function asBuffer(chunk) {
  const { Buffer } = require('buffer');
  if (chunk instanceof Buffer) return chunk;
  const isView = quirks.takesAnyView ? ArrayBuffer.isView(chunk) : chunk instanceof Uint8Array;
  return isView ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

function combineErrors(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (!Array.isArray(later.errors)) {
    return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
  }
  later.errors.push(earlier);
  return later;
}

// The trace shows the tick as, for example, "Readable emits 'end'".
function tick(subject, action, body) {
  const name = typeof subject === 'string' ? subject : subject.constructor?.name || 'stream';
  labelled(`${name} ${action}`, () => nextTick(body));
}

function hide(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
  return value;
}

// Node's classes can be called without `new`, and on an object that exists already.
function inherit(Child, Parent, members = {}) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  addMembers(Child.prototype, members);
}

function addMembers(prototype, members) {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const descriptor of Object.values(descriptors)) descriptor.enumerable = 'value' in descriptor;
  Object.defineProperties(prototype, descriptors);
}

function refuseMethods(object, owner, names) {
  for (const name of names) hide(object, name, () => refuse(`${owner}.${name}`));
}

function addWebAdapters(Class) {
  const { name } = Class;
  Class.fromWeb = (stream, options) => require('internal/web-streams/from-web')[name](stream, options);
  Class.toWeb = (stream, options) => require('internal/web-streams/to-web')[name](stream, options);
}

// Streams from old packages may lack the method.
function prependListener(emitter, event, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(event, listener);
  else if (emitter._events?.[event]) emitter._events[event] = [listener, emitter._events[event]].flat();
  else emitter.on(event, listener);
}

module.exports = {
  kLife: Symbol('lifecycle'),
  kRead: Symbol('read side'),
  kWrite: Symbol('write side'),
  abortError,
  addMembers,
  addWebAdapters,
  asBuffer,
  badChunk,
  badReturn,
  combineErrors,
  failure,
  hide,
  inherit,
  nullValue,
  prependListener,
  refuseMethods,
  tick,
};
