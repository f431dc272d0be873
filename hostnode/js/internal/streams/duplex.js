'use strict';
// Duplex, Transform and PassThrough.

const quirks = require('internal/quirks/streams');
const { initialise } = require('internal/streams/base');
const { failure, hide, inherit, kRead, kWrite, addWebAdapters, tick } = require('internal/streams/common');
const { takeMethods } = require('internal/streams/options');
const { Readable, addReadSide } = require('internal/streams/readable');
const { Writable, addWriteSide, writableMembers } = require('internal/streams/writable');

// The callback of a write whose output filled the read side.
const kHeldBack = Symbol('held back');

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  initialise(this, options, (life) => {
    const reader = addReadSide(life, options, 'readable');
    const writer = addWriteSide(life, options, 'writable');
    if (options?.readable === false) Object.assign(reader, { enabled: false, ended: true, endEmitted: true });
    if (options?.writable === false)
      Object.assign(writer, { enabled: false, ending: true, ended: true, finished: true });
    this.allowHalfOpen = options?.allowHalfOpen !== false;
  });
}

inherit(Duplex, Readable, writableMembers);
if (quirks.duplexDestroyFailsQueue) Duplex.prototype.destroy = Writable.prototype.destroy;
Duplex.from = (body) => require('internal/streams/duplex-from')(body);
addWebAdapters(Duplex);

function flushAndEnd(done) {
  const end = (error, last) => {
    if (error) return done ? done(error) : this.destroy(error);
    if (last !== null && last !== undefined) this.push(last);
    this.push(null);
    return done?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(end);
  else end();
}

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  // With no room for output, it takes no input ahead either.
  const holdsNothing = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
  const limits = {
    highWaterMark: null,
    readableHighWaterMark: 0,
    writableHighWaterMark: options?.writableHighWaterMark || 0,
  };
  Duplex.call(this, holdsNothing ? { ...options, ...limits } : options);
  this[kRead].sync = false;
  hide(this, kHeldBack, null);
  takeMethods(this, options, ['transform', 'flush']);
  this.on('prefinish', () => this._final === flushAndEnd || flushAndEnd.call(this));
}

inherit(Transform, Duplex, {
  _final: flushAndEnd,
  _transform() {
    throw failure('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  },
  _write(chunk, encoding, done) {
    const output = this[kRead];
    const before = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return done(error);
      if (result !== null && result !== undefined) this.push(result);
      if (output.ended && quirks.transformWaitsAfterEnd) return tick(this, 'takes the next chunk', done);
      const hasFilled = output.length !== before && output.length >= output.highWaterMark;
      if (!hasFilled || this[kWrite].ended) return done();
      this[kHeldBack] = done;
      return undefined;
    });
  },
  _read() {
    const done = this[kHeldBack];
    this[kHeldBack] = null;
    done?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform, {
  _transform(chunk, _encoding, done) {
    done(null, chunk);
  },
});

module.exports = { Duplex, PassThrough, Transform };
