'use strict';
// zlib's streams. A write is one request to the pool, and one more each time that the output fills a buffer.

const { refuse } = require('engine/runtime');
const { Buffer } = require('buffer');
const { newResource, runIn } = require('internal/context');
const quirks = require('internal/quirks/zlib');
const { warnOfDeprecation } = require('internal/scheduling');
const { hide, inherit, tick } = require('internal/streams/common');
const { Codec } = require('internal/zlib/codec');
const { known } = require('internal/zlib/constants');
const { flushMode, settingsOf, toLevel, toStrategy } = require('internal/zlib/options');
const pool = require('native/pool');
const { Transform, finished } = require('stream');

const kCodec = Symbol('codec');
const kResource = Symbol('resource');
// Marks the empty chunk that stands for a flush among the writes.
const kFlush = Symbol('flush');
// The next request of a write whose output has filled the read side.
const kPostponed = Symbol('postponed');

const KINDS = {
  Deflate: { format: 'zlib', compresses: true },
  Inflate: { format: 'zlib', compresses: false },
  Gzip: { format: 'gzip', compresses: true },
  Gunzip: { format: 'gzip', compresses: false },
  DeflateRaw: { format: 'raw', compresses: true },
  InflateRaw: { format: 'raw', compresses: false },
  Unzip: { format: 'either', compresses: false },
  BrotliCompress: { format: 'brotli', compresses: true },
  BrotliDecompress: { format: 'brotli', compresses: false },
};

const SET_UP_MS = 0.05;

function request(stream, chunk, from, flush, done) {
  const codec = stream[kCodec];
  const { read, workMs, output, hasFilled, error } = codec.process(chunk, from, flush);
  const next = () => request(stream, chunk, from + read, flush, done);
  function takeResult() {
    if (error) return stream.destroy(error);
    if (stream.destroyed) return done();
    stream.bytesWritten += read;
    const hasRoom = output === null || stream.push(output);
    if (stream.destroyed) return done();
    if (hasFilled) return hasRoom ? next() : (stream[kPostponed] = next);
    // Input is left over only behind the end of the compressed data.
    if (from + read < chunk.length) stream.push(null);
    return done();
  }
  pool.submit(`${stream.constructor.name} result`, 1, workMs, () =>
    runIn(stream[kResource], takeResult, undefined, []),
  );
}

function ZlibBase(kind, given) {
  const options = given || {};
  const codec = new Codec(settingsOf(kind, options));
  Transform.call(this, { autoDestroy: true, ...options, encoding: null, objectMode: false, writableObjectMode: false });
  hide(this, kCodec, codec);
  hide(this, kResource, newResource());
  hide(this, kPostponed, null);
  this.bytesWritten = 0;
  pool.work(SET_UP_MS);
}

inherit(ZlibBase, Transform, {
  _transform(chunk, _encoding, done) {
    if (this.destroyed) return tick(this, 'skips a chunk', done);
    const { flushOfWrite, flushOfEnd } = this[kCodec].settings;
    const flush = chunk[kFlush] ?? flushOfWrite;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    return request(this, chunk, 0, isLast ? Math.max(flush, flushOfEnd) : flush, done);
  },
  _flush(done) {
    this._transform(Buffer.alloc(0), '', done);
  },
  // So 'finish' does not wait for the last request.
  _final(done) {
    done();
  },
  // Packages tell the age of Node by whether this is the one that every stream has.
  _destroy(error, done) {
    done(error);
  },
  _read(size) {
    const next = this[kPostponed];
    this[kPostponed] = null;
    next?.();
    Transform.prototype._read.call(this, size);
  },
  flush(...args) {
    const { flushes } = this[kCodec].settings;
    const [kind, callback] =
      typeof args[0] === 'function' || (args[0] === undefined && !args[1]) ? [flushes.usual, args[0]] : args;
    if (!this.writableEnded)
      this.write(Object.assign(Buffer.alloc(0), { [kFlush]: flushMode(flushes, kind) }), '', callback);
    else if (callback && this.writableFinished) tick(this, 'has nothing to flush', callback);
    else if (callback) this.once('end', callback);
  },
  params(givenLevel, givenStrategy, callback) {
    const codec = this[kCodec];
    const [level, strategy] = [toLevel(givenLevel, 'level'), toStrategy(givenStrategy, 'strategy')];
    if (codec.settings.format === 'brotli' || level === undefined || strategy === undefined)
      refuse('this use of params in zlib');
    // Node tells the default level from the one that it stands for.
    if (givenLevel === codec.settings.givenLevel && strategy === codec.settings.strategy) {
      return tick(this, 'keeps its parameters', callback);
    }
    return this.flush(known.Z_SYNC_FLUSH, () => {
      if (this.destroyed) refuse('a change of parameters in a zlib stream that is closed');
      codec.setLevel(level, strategy);
      codec.settings.givenLevel = givenLevel;
      callback?.();
    });
  },
  reset() {
    if (this.destroyed || this.writableLength > 0) refuse('resetting a zlib stream that is closed or at work');
    this[kCodec].reset();
  },
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
  get _closed() {
    return this.destroyed;
  },
  [Symbol.for('nodejs.util.inspect.custom')]: () => refuse('printing a zlib stream'),
});

for (const name of ['_handle', '_processChunk', ...(quirks.hasBytesRead ? ['bytesRead'] : [])]) {
  const refuseUse = () => refuse(`${name} of a zlib stream`);
  Object.defineProperty(ZlibBase.prototype, name, { get: refuseUse, set: refuseUse, configurable: true });
}

const classes = {};

for (const [name, kind] of Object.entries(KINDS)) {
  const Class = function (options) {
    if (this instanceof Class) return void ZlibBase.call(this, kind, options);
    if (quirks.callWithoutNewWarns) {
      warnOfDeprecation('DEP0184', `Instantiating ${name} without the 'new' keyword has been deprecated.`);
    }
    return new Class(options);
  };
  inherit(Object.defineProperty(Class, 'name', { value: name }), ZlibBase);
  classes[name] = Class;
}

module.exports = { classes, kCodec };
