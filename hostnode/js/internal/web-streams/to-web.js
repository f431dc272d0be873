'use strict';
// Readable.toWeb, Writable.toWeb and Duplex.toWeb.

const { refuse } = require('engine/runtime');
const { Deferred, adopt, upon } = require('engine/streams/promises');
const { ReadableStream } = require('engine/streams/readable');
const { WritableStream } = require('engine/streams/writable');
const { AbortError, invalidArgType, invalidArgValue } = require('internal/errors');
const quirks = require('internal/quirks/web-streams');
const { destroy } = require('internal/streams/abort');
const { kRead, kWrite } = require('internal/streams/common');
const { kAtOnce, watchEnd } = require('internal/streams/finished');
const kinds = require('internal/streams/kinds');
const { validateObject } = require('internal/validate');

const LABEL = 'Writable.toWeb goes on';

function endedReadable(type = undefined) {
  const readable = new ReadableStream({ type });
  readable.cancel();
  return readable;
}

function endedWritable() {
  const writable = new WritableStream();
  writable.close();
  return writable;
}

// Calls back once, and swallows the stream's later errors.
function afterEnd(stream, options, callback) {
  let stop = () => {};
  stop = watchEnd(stream, options, (error) => {
    if (/^Z_/.test(error?.code)) refuse('an error of zlib that passes to a web stream');
    stop();
    stream.on('error', () => {});
    callback(error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error);
  });
}

function typeOf(options) {
  if (!quirks.toWebTakesType) return undefined;
  validateObject(options, 'options');
  const { type } = options;
  if (type === undefined || type === 'bytes') return type;
  throw invalidArgValue('options.type', type, "must be one of: 'bytes', undefined");
}

function strategyOf(source, type, given) {
  const highWaterMark = source.readableHighWaterMark;
  if (given && !type) return given;
  const countsBytes = !type && !source.readableObjectMode && quirks.toWebCountsBytes;
  return { highWaterMark, size: countsBytes ? (chunk) => chunk.byteLength : undefined };
}

function readableToWeb(source, options = {}) {
  if (!source?.[kRead]) throw invalidArgType('streamReadable', 'stream.Readable', source);
  const type = typeOf(options);
  const isReadable = kinds.isReadable(source);
  if (!isReadable && !quirks.toWebWatchesOneSide) return endedReadable();
  let controller;
  let isOver = false;
  const open = () =>
    new ReadableStream(
      {
        type,
        start: (given) => void (controller = given),
        pull: () => void (isReadable && source.resume()),
        cancel(reason) {
          isOver = quirks.toWebNotesCancel;
          destroy(source, reason);
        },
      },
      isReadable ? strategyOf(source, type, options?.strategy) : undefined,
    );
  function close() {
    isOver = true;
    controller.close();
    controller.byobRequest?.respond(0);
  }
  function onEnd(error) {
    if (error) controller.error(error);
    else if (!isOver) close();
    isOver = true;
  }
  function onData(chunk) {
    if (isOver && quirks.toWebWatchesOneSide) return;
    const isBuffer = require('buffer').Buffer.isBuffer(chunk);
    controller.enqueue(isBuffer && !source.readableObjectMode ? new Uint8Array(chunk) : chunk);
    if (controller.desiredSize <= 0) source.pause();
  }

  if (quirks.toWebWatchesOneSide) {
    const readable = open();
    afterEnd(source, { writable: false, [kAtOnce]: true }, onEnd);
    if (isReadable && !isOver) source.pause().on('data', onData);
    return readable;
  }
  source.pause();
  afterEnd(source, {}, onEnd);
  source.on('data', onData);
  if (type) source.once('end', close);
  return open();
}

function writableToWeb(sink) {
  if (!kinds.has(sink, 'write', 'on')) throw invalidArgType('streamWritable', 'stream.Writable', sink);
  if (!kinds.isWritable(sink)) return endedWritable();
  let controller;
  let drained;
  let closed;

  afterEnd(sink, {}, (error) => {
    if (error) {
      drained?.reject(error);
      closed?.reject(error);
    } else closed?.resolve();
    if (!error && closed) return;
    if (!controller && !quirks.toWebWatchesOneSide) refuse('closing Writable.toWeb of a stream that has been ended');
    controller?.error(error ?? new AbortError());
  });
  sink.on('drain', () => drained?.resolve());

  function write(chunk) {
    const isRaw = quirks.toWebTakesType && !sink.writableObjectMode && chunk instanceof ArrayBuffer;
    if (!sink.writableNeedDrain && sink.write(isRaw ? new Uint8Array(chunk) : chunk)) return undefined;
    drained = new Deferred();
    if (quirks.toWebWatchesOneSide && !sink.writableNeedDrain) drained.resolve();
    const waited = upon(drained.promise, LABEL).finally(() => (drained = undefined));
    return upon(waited, LABEL);
  }
  function close() {
    if (sink.writableEnded) {
      controller = undefined;
      return adopt();
    }
    closed = new Deferred();
    sink.end();
    return closed.promise;
  }
  const countsBytes = quirks.toWebWatchesOneSide && !sink.writableObjectMode;
  return new WritableStream(
    {
      start: (given) => void (controller = given),
      write: quirks.toWebWriteIsAsync ? async (chunk) => write(chunk) : write,
      abort: (reason) => void destroy(sink, reason),
      close,
    },
    {
      highWaterMark: sink.writableHighWaterMark,
      size: countsBytes ? (chunk) => chunk?.byteLength ?? chunk?.length ?? 1 : undefined,
    },
  );
}

function duplexToWeb(duplex, options = {}) {
  if (!duplex?.[kRead] || !duplex[kWrite]) throw invalidArgType('duplex', 'stream.Duplex', duplex);
  if (quirks.toWebTakesType) validateObject(options, 'options');
  if (quirks.toWebTakesType && options.type !== undefined) refuse("the option 'type' of Duplex.toWeb");
  const type = quirks.toWebTakesType ? options.readableType : undefined;
  const writable = kinds.isWritable(duplex) ? writableToWeb(duplex) : endedWritable();
  const readable = kinds.isReadable(duplex) ? readableToWeb(duplex, { type }) : endedReadable(type);
  return kinds.isDestroyed(duplex) ? { readable, writable } : { writable, readable };
}

module.exports = { Duplex: duplexToWeb, Readable: readableToWeb, Writable: writableToWeb };
