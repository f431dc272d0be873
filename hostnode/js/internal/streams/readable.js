'use strict';

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { Stream, disposer, initialise, lifecycleMembers } = require('internal/streams/base');
const {
  addMembers,
  failure,
  hide,
  inherit,
  kLife,
  kRead,
  addWebAdapters,
  refuseMethods,
} = require('internal/streams/common');
const { sideOptions, takeMethods } = require('internal/streams/options');
const ReadSide = require('internal/streams/read-side');

// The value is the method's length.
const OPERATORS = {
  drop: 1,
  filter: 2,
  flatMap: 2,
  map: 2,
  take: 1,
  compose: 2,
  every: 1,
  forEach: 2,
  reduce: 3,
  toArray: 1,
  some: 1,
  find: 2,
};

function addReadSide(life, options, sideName) {
  const side = hide(life.stream, kRead, new ReadSide(life, sideOptions(options, sideName)));
  if (options?.encoding) {
    side.decodeAs(options.encoding);
    side.encoding = options.encoding;
  }
  takeMethods(life.stream, options, ['read']);
  return side;
}

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  initialise(this, options, (life) => addReadSide(life, options));
}

function on(event, listener) {
  Stream.prototype.on.call(this, event, listener);
  this[kRead].listenerAdded(event);
  return this;
}

function removeListener(event, listener) {
  Stream.prototype.removeListener.call(this, event, listener);
  this[kRead].listenerRemoved(event);
  return this;
}

const iterate = (stream, options) => require('internal/streams/iterator')(stream, options);

inherit(Readable, Stream, lifecycleMembers);
addMembers(Readable.prototype, {
  _read() {
    throw failure('ERR_METHOD_NOT_IMPLEMENTED', '_read()');
  },
  push(chunk, encoding) {
    return this[kRead].add(chunk, encoding, false);
  },
  unshift(chunk, encoding) {
    return this[kRead].add(chunk, encoding, true);
  },
  read(size) {
    return this[kRead].read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },
  setEncoding(encoding) {
    this[kRead].decodeAs(encoding);
    return this;
  },
  pause() {
    this[kRead].pause();
    return this;
  },
  resume() {
    this[kRead].resume();
    return this;
  },
  isPaused() {
    return this[kRead].isPaused === true || this[kRead].flowing === false;
  },
  pipe(destination, options) {
    require('internal/streams/pipe').pipe(this, destination, options?.end !== false);
    return destination;
  },
  unpipe(destination) {
    require('internal/streams/pipe').unpipe(this, destination);
    return this;
  },
  on,
  addListener: on,
  removeListener,
  off: removeListener,
  removeAllListeners(...args) {
    Stream.prototype.removeAllListeners.apply(this, args);
    if (args[0] === 'readable' || args[0] === undefined) this[kRead].reviewMode();
    return this;
  },
  wrap(source) {
    return require('internal/streams/old-style').wrap(this, source);
  },
  iterator(options) {
    if (options !== undefined) require('internal/validate').validateObject(options, 'options');
    return iterate(this, options);
  },
  [Symbol.asyncIterator]() {
    return iterate(this);
  },
  [Symbol.asyncDispose]: disposer('readableEnded'),
  get readable() {
    const { [kRead]: side, [kLife]: life } = this;
    return Boolean(side) && side.enabled && !side.endEmitted && !life.destroyed && !life.errorEmitted;
  },
  set readable(value) {
    if (this[kRead]) this[kRead].enabled = Boolean(value);
  },
  get readableAborted() {
    return this[kRead].enabled && this[kLife].hasFailed && !this[kRead].endEmitted;
  },
  get readableFlowing() {
    return this[kRead].flowing;
  },
  set readableFlowing(value) {
    this[kRead].flowing = value;
  },
  get readableBuffer() {
    return quirks.bufferIsArray ? this[kRead]?.chunks.slots : refuse('readable.readableBuffer on this version');
  },
  get _readableState() {
    return this[kRead] && require('internal/streams/state-views').readableState(this[kRead]);
  },
});

const PLAIN_PROPERTIES = {
  readableDidRead: 'didRead',
  readableEncoding: 'encoding',
  readableEnded: 'endEmitted',
  readableHighWaterMark: 'highWaterMark',
  readableLength: 'length',
  readableObjectMode: 'objectMode',
};

for (const [name, field] of Object.entries(PLAIN_PROPERTIES)) {
  addMembers(Readable.prototype, {
    get [name]() {
      return this[kRead]?.[field];
    },
  });
}

for (const [name, length] of Object.entries(OPERATORS)) {
  const operator = function (...args) {
    if (new.target) throw require('internal/errors').illegalConstructor();
    return require('internal/streams/operators')[name](this, ...args);
  };
  hide(
    Readable.prototype,
    name,
    Object.defineProperties(operator, { name: { value: name }, length: { value: length } }),
  );
}

Readable.from = (iterable, options) => require('internal/streams/from')(iterable, options);
Readable.wrap = (source, options) => require('internal/streams/old-style').wrapInNew(Readable, source, options);
addWebAdapters(Readable);
refuseMethods(Readable, 'Readable', ['ReadableState']);
refuseMethods(Readable.prototype, 'readable', ['asIndexedPairs']);

module.exports = { Readable, addReadSide };
