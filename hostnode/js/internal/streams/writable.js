'use strict';

const quirks = require('internal/quirks/streams');
const { Stream, disposer, hasInstance, initialise, lifecycleMembers } = require('internal/streams/base');
const {
  addMembers,
  failure,
  hide,
  inherit,
  kLife,
  kWrite,
  addWebAdapters,
  refuseMethods,
} = require('internal/streams/common');
const { checkEncoding, sideOptions, takeMethods } = require('internal/streams/options');
const WriteSide = require('internal/streams/write-side');

const functionOrNothing = (value) => (typeof value === 'function' ? value : undefined);

function addWriteSide(life, options, sideName) {
  const side = hide(life.stream, kWrite, new WriteSide(life, sideOptions(options, sideName)));
  side.decodeStrings = options?.decodeStrings !== false;
  takeMethods(life.stream, options, ['write', 'writev', 'final']);
  return side;
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  initialise(this, options, (life) => addWriteSide(life, options));
}

// What Duplex has too.
const writableMembers = {
  _write(chunk, encoding, callback) {
    if (!this._writev) throw failure('ERR_METHOD_NOT_IMPLEMENTED', '_write()');
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this[kWrite].write(chunk, null, encoding) === true;
    return this[kWrite].write(chunk, encoding, functionOrNothing(callback)) === true;
  },
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') this[kWrite].end(null, null, chunk);
    else if (typeof encoding === 'function') this[kWrite].end(chunk, null, encoding);
    else this[kWrite].end(chunk, encoding, functionOrNothing(callback));
    return this;
  },
  cork() {
    this[kWrite].corked++;
  },
  uncork() {
    this[kWrite].uncork();
  },
  setDefaultEncoding(encoding) {
    this[kWrite].defaultEncoding = checkEncoding(typeof encoding === 'string' ? encoding.toLowerCase() : encoding);
    return this;
  },
  get writable() {
    const side = this[kWrite];
    return Boolean(side) && side.enabled && !side.ending && !side.ended && !side.life.hasFailed;
  },
  set writable(value) {
    if (this[kWrite]) this[kWrite].enabled = Boolean(value);
  },
  get writableNeedDrain() {
    return this[kWrite].needDrain && !this[kWrite].ending && !this[kLife].destroyed;
  },
  get writableBuffer() {
    return this[kWrite].describeBuffer();
  },
  get _writableState() {
    return this[kWrite] && require('internal/streams/state-views').writableState(this[kWrite]);
  },
};

const PLAIN_PROPERTIES = {
  writableCorked: 'corked',
  writableEnded: 'ending',
  writableFinished: 'finished',
  writableHighWaterMark: 'highWaterMark',
  writableLength: 'length',
  writableObjectMode: 'objectMode',
};

for (const [name, field] of Object.entries(PLAIN_PROPERTIES)) {
  addMembers(writableMembers, {
    get [name]() {
      return this[kWrite]?.[field];
    },
  });
}

inherit(Writable, Stream, lifecycleMembers);
addMembers(Writable.prototype, writableMembers);
addMembers(Writable.prototype, {
  destroy(error, callback) {
    this[kWrite].beforeDestroy();
    this[kLife].destroy(error, callback);
    return this;
  },
  pipe() {
    this[kLife].fail(failure('ERR_STREAM_CANNOT_PIPE'));
  },
  get writableAborted() {
    return this[kWrite].enabled && this[kLife].hasFailed && !this[kWrite].finished;
  },
});
if (quirks.writableIsDisposable) Writable.prototype[Symbol.asyncDispose] = disposer('writableFinished');

// A Duplex counts as a Writable, though it inherits from Readable alone.
hide(Writable, Symbol.hasInstance, function (object) {
  return hasInstance(this, object) || (this === Writable && Boolean(object?.[kWrite]));
});
addWebAdapters(Writable);
refuseMethods(Writable, 'Writable', ['WritableState']);

module.exports = { Writable, addWriteSide, writableMembers };
