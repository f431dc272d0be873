'use strict';
// process.stdout and process.stderr as pipes, which take what is written at once until they are full.

const { oneOf, steers } = require('engine/made-up');
const { refuse } = require('engine/runtime');
const EventEmitter = require('events');
const quirks = require('internal/quirks/process');
const { labelled, nextTick } = require('internal/scheduling');
const { standFor } = require('internal/streams/stand-ins');
const native = require('native/process');
const { conform } = require('native/surface');

const errors = () => require('internal/errors');

function textOf(chunk, encoding) {
  if (typeof chunk === 'string' && (!encoding || encoding === 'utf8')) return chunk;
  if (chunk === null) throw errors().coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  const { Buffer } = require('buffer');
  if (typeof chunk === 'string') return Buffer.from(chunk, encoding).toString();
  const isBytes = quirks.chunkTypes.includes('TypedArray') ? ArrayBuffer.isView(chunk) : chunk instanceof Uint8Array;
  if (!isBytes) throw errors().invalidArgType('chunk', quirks.chunkTypes, chunk);
  return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength).toString();
}

// What the console passes to a replaced write method.
const consoleCallback = () => {};

// What pipe() and pipeline() look at. A write never has to wait.
const STATE = {
  _isStdio: true,
  closed: false,
  destroyed: false,
  readable: false,
  writable: true,
  writableEnded: false,
  writableFinished: false,
  writableNeedDrain: false,
};

function createStream(fd, name) {
  // Writes in a row with the same callback share one tick.
  let batch;

  function callBackInTick(callback) {
    if (native.isWorker) refuse(`the callback of ${name}.write in a worker`);
    if (native.mayBeFull(fd)) steers('pipe room');
    if (batch?.callback === callback && quirks.batchesWriteCallbacks) {
      batch.count++;
      return;
    }
    const own = (batch = { callback, count: 1 });
    const afterWrite = () => {
      batch = undefined;
      while (own.count-- > 0) callback(...quirks.writeCallbackArguments);
    };
    labelled(`${name}.write callback`, () => nextTick(afterWrite));
  }

  class Socket extends EventEmitter {
    write(chunk, encoding, callback) {
      if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
      if (this.writableEnded) refuse(`writing to ${name} after its end`);
      let text;
      try {
        text = textOf(chunk, encoding);
      } catch (error) {
        if (!quirks.badChunkIsEmitted || error.code === 'ERR_UNKNOWN_ENCODING') throw error;
        this.emit('error', error);
        if (typeof callback === 'function') nextTick(callback, error);
        return false;
      }
      native.print(fd, text);
      if (callback === consoleCallback) batch = undefined;
      else if (typeof callback === 'function') callBackInTick(callback);
      else if (quirks.plainWriteEndsBatch) batch = undefined;
      return native.mayBeFull(fd) ? oneOf('pipe room', true, false) : true;
    }

    // A pipe is shut down as a socket is.
    end(...args) {
      if (args.length > 0 || native.isWorker || !quirks.batchesWriteCallbacks) refuse(`this use of ${name}.end`);
      if (this.writableEnded) return this;
      if (native.mayBeFull(fd)) steers('pipe room');
      Object.assign(this, { writable: false, writableEnded: true });
      require('native/sockets').defer(`${name} emits 'finish'`, () => {
        this.writableFinished = true;
        this.emit('finish');
        labelled(`${name} emits 'close'`, () => nextTick(() => this.emit('close')));
      });
      return this;
    }

    [Symbol.for('nodejs.util.inspect.custom')]() {
      refuse(`printing the whole of ${name}`);
    }
  }

  const stream = conform(Object.assign(new Socket(), STATE, { fd }), 'process.stdout', name);
  standFor(Socket.prototype, native.isWorker ? 'Writable' : 'Socket');
  native.divertConsole(fd, (text) => stream.write(text, consoleCallback));
  return stream;
}

const streams = [];

exports.streamOf = (fd) => (streams[fd] ??= createStream(fd, fd === 1 ? 'process.stdout' : 'process.stderr'));
