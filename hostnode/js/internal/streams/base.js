'use strict';
// The class Stream, and the members and set-up that readable and writable streams have in common.

const { Promise, refuse } = require('engine/runtime');
const EventEmitter = require('events');
const quirks = require('internal/quirks/streams');
const { abortError, hide, inherit, kLife, kRead, kWrite } = require('internal/streams/common');
const Lifecycle = require('internal/streams/lifecycle');
const { classesOf } = require('internal/streams/stand-ins');
const { takeMethods } = require('internal/streams/options');

function Stream(options) {
  EventEmitter.call(this, options);
}

inherit(Stream, EventEmitter, {
  pipe(destination, options) {
    return require('internal/streams/old-style').pipe(this, destination, options);
  },
  eventNames() {
    return Reflect.ownKeys(this._events).filter((name) => this._events[name] !== undefined);
  },
  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse(`printing a whole ${this.constructor.name}`);
  },
});

const hasInstance = (Class, object) =>
  Object.prototype.isPrototypeOf.call(Class.prototype, object) || classesOf(object).includes(Class);

hide(Stream, Symbol.hasInstance, function (object) {
  return hasInstance(this, object);
});

// The places that Node keeps for a stream's own events decide the order of eventNames().
function emptyEvents(stream) {
  const events = { close: undefined, error: undefined };
  if (stream[kWrite]) Object.assign(events, { prefinish: undefined, finish: undefined, drain: undefined });
  if (stream[kRead]) Object.assign(events, { data: undefined, end: undefined, readable: undefined });
  return events;
}

// addSides gives the stream its read side, its write side or both.
function initialise(stream, options, addSides) {
  if (!quirks.isModelled) refuse('a stream on this version');
  if (!Object.hasOwn(stream, kLife)) hide(stream, kLife, new Lifecycle(stream, options));
  addSides(stream[kLife]);
  takeMethods(stream, options, ['destroy', 'construct']);
  if (quirks.laysOutEvents) stream._events ??= emptyEvents(stream);
  Stream.call(stream, options);
  if (options?.signal) require('internal/streams/abort').addAbortSignal(options.signal, stream);
  stream[kLife].construct();
}

const lifecycleMembers = {
  destroy(error, callback) {
    this[kLife].destroy(error, callback);
    return this;
  },
  _destroy(error, callback) {
    callback(error);
  },
  _undestroy: () => refuse("a stream's _undestroy"),
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
  get destroyed() {
    return this[kLife]?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this[kLife]) this[kLife].destroyed = Boolean(value);
  },
  get closed() {
    return this[kLife]?.closed ?? false;
  },
  get errored() {
    return this[kLife]?.errored ?? null;
  },
};

// Makes a Symbol.asyncDispose method. isComplete names the property that says whether the stream was used to its end.
function disposer(isComplete) {
  function dispose() {
    const cause = this.destroyed || this[isComplete] ? null : abortError();
    this.destroy(cause);
    const isExpected = (error) => (isComplete === 'readableEnded' ? error === cause : error.name === 'AbortError');
    return new Promise((resolve, reject) => {
      const settle = (error) => (error && !isExpected(error) ? reject(error) : resolve(null));
      require('internal/streams/finished').watchEnd(this, {}, settle);
    });
  }
  if (!quirks.disposeIsAsyncFunction) return dispose;
  return async function () {
    await dispose.call(this);
  };
}

module.exports = { Stream, disposer, hasInstance, initialise, lifecycleMembers };
