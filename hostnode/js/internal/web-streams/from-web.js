'use strict';
// Readable.fromWeb, Writable.fromWeb and Duplex.fromWeb.

const { refuse } = require('engine/runtime');
const { readables, writables } = require('engine/streams/interfaces');
const { adopt, later, promising, rejected, upon, waitForAll } = require('engine/streams/promises');
const { ReaderState } = require('engine/streams/readable-state');
const { WriterState } = require('engine/streams/writable-state');
const streamError = require('host/stream-errors');
const { invalidArgValue } = require('internal/errors');
const quirks = require('internal/quirks/web-streams');
const { destroy } = require('internal/streams/abort');
const { failure, tick } = require('internal/streams/common');
const { Duplex } = require('internal/streams/duplex');
const { Readable } = require('internal/streams/readable');
const { Writable } = require('internal/streams/writable');
const { validateBoolean, validateObject } = require('internal/validate');

const LABEL = 'fromWeb goes on';

// The Node stream, and what it holds of one or two web streams.
class Bridge {
  stream;
  isReadOut = false;
  isWrittenOut = false;

  constructor(source, sink) {
    this.writer = sink && new WriterState(sink);
    this.reader = source && new ReaderState(source);
  }

  // Returns the stream.
  open(stream) {
    const onError = (error) => {
      this.isReadOut = true;
      this.isWrittenOut = true;
      destroy(stream, error);
    };
    const onSinkClosed = () => {
      this.isWrittenOut = true;
      if (!stream.writableEnded) destroy(stream, failure('ERR_STREAM_PREMATURE_CLOSE'));
    };
    this.stream = stream;
    if (this.writer) upon(this.writer.closed.promise, LABEL, onSinkClosed, onError);
    if (this.reader) upon(this.reader.closed.promise, LABEL, () => void (this.isReadOut = true), onError);
    return stream;
  }

  read = () => {
    const { stream } = this;
    const soon = (step) => (quirks.fromWebSkipsPromises ? step() : later(LABEL, step));
    this.reader.read({
      chunk: (chunk) => later(LABEL, () => void stream.push(chunk)),
      close: () => soon(() => void stream.push(null)),
      error: (error) => soon(() => destroy(stream, error)),
    });
  };

  // What a callback throws destroys the stream.
  #guard(callback, isAtOnce = false) {
    return (error) => {
      try {
        callback(error);
      } catch (thrown) {
        if (isAtOnce) destroy(this.stream, thrown);
        else tick(this.stream, 'is destroyed', () => destroy(this.stream, thrown));
      }
    };
  }

  #whenReady(write, done) {
    upon(this.writer.ready.promise, LABEL, () => upon(write(), LABEL, done, done), done);
  }

  #writeDirectly(chunks, done) {
    // One more than are unwritten, while they are being handed over.
    let left = 1;
    let failed;
    const settle = () => --left === 0 && (failed?.[0] === undefined ? done() : later(LABEL, () => done(failed[0])));
    const request = {
      resolve: settle,
      reject(error) {
        failed ??= [error];
        settle();
      },
    };
    for (const chunk of chunks) {
      left++;
      const refusal = this.writer.offer(chunk, request);
      if (refusal) request.reject(refusal[0]);
    }
    settle();
  }

  #writeAll(chunks) {
    const writes = chunks.map((chunk) => this.writer.write(chunk));
    if (!quirks.fromWebBatchCannotFail) return waitForAll(writes, LABEL);
    const passed = writes.map((write) => upon(write, LABEL));
    return upon(waitForAll(passed, LABEL), LABEL, undefined, () =>
      refuse('a batch of writes to fromWeb that fails, on this version'),
    );
  }

  writing = {
    write: (chunk, _encoding, callback) => {
      if (quirks.fromWebSkipsPromises) this.#writeDirectly([chunk], this.#guard(callback));
      else this.#whenReady(() => this.writer.write(chunk), this.#guard(callback, true));
    },
    writev: (entries, callback) => {
      const chunks = entries.map(({ chunk }) => chunk);
      if (quirks.fromWebSkipsPromises) this.#writeDirectly(chunks, this.#guard(callback));
      else this.#whenReady(() => this.#writeAll(chunks), this.#guard(callback));
    },
    final: (callback) => {
      if (!this.isWrittenOut) upon(this.closeSink(), LABEL, this.#guard(callback), this.#guard(callback));
    },
  };

  closeSink() {
    const { stream } = this.writer;
    return stream.isClosing ? rejected(streamError('closeTwice', ['WritableStreamDefaultWriter'])) : stream.close();
  }

  // `end(error)` returns a promise, or undefined if the web streams have ended.
  destroyBy(end) {
    return (error, callback) => {
      const done = () => {
        try {
          callback(error);
        } catch (thrown) {
          tick(this.stream, 'throws', () => {
            throw thrown;
          });
        }
      };
      const ended = end(error);
      if (ended) upon(ended, LABEL, done, done);
      else done();
    };
  }
}

function checkedOptions(options, ...names) {
  validateObject(options, 'options');
  const picked = Object.fromEntries(
    ['highWaterMark', 'objectMode', 'signal', ...names].map((key) => [key, options[key]]),
  );
  const { encoding, objectMode = false, decodeStrings = true } = picked;
  if (encoding !== undefined && !require('buffer').Buffer.isEncoding(encoding)) {
    throw quirks.toWebTakesType
      ? invalidArgValue('options.encoding', encoding)
      : invalidArgValue(encoding, 'options.encoding');
  }
  validateBoolean(objectMode, 'options.objectMode');
  if (!names.includes('encoding')) validateBoolean(decodeStrings, 'options.decodeStrings');
  return picked;
}

function readableFromWeb(given, options = {}) {
  const source = readables.from(given, 'readableStream');
  const settings = checkedOptions(options, 'encoding');
  const bridge = new Bridge(source, undefined);
  const end = (error) => !bridge.isReadOut && source.cancel(error);
  return bridge.open(new Readable({ ...settings, read: bridge.read, destroy: bridge.destroyBy(end) }));
}

function writableFromWeb(given, options = {}) {
  const sink = writables.from(given, 'writableStream');
  const settings = checkedOptions(options, 'decodeStrings');
  const bridge = new Bridge(undefined, sink);
  const end = (error) =>
    !bridge.isWrittenOut && (error === null || error === undefined ? bridge.closeSink() : sink.abort(error));
  return bridge.open(new Writable({ ...settings, ...bridge.writing, destroy: bridge.destroyBy(end) }));
}

function duplexFromWeb(pair = {}, options = {}) {
  validateObject(pair, 'pair');
  const [source, sink] = [
    readables.from(pair.readable, 'pair.readable'),
    writables.from(pair.writable, 'pair.writable'),
  ];
  const { allowHalfOpen = false, ...settings } = checkedOptions(options, 'encoding', 'decodeStrings', 'allowHalfOpen');
  const bridge = new Bridge(source, sink);
  const unless = (isOver, action) => (isOver ? adopt() : upon(promising(action), LABEL, () => {}));
  function end(error) {
    if (bridge.isWrittenOut && bridge.isReadOut) return undefined;
    const ends = [
      unless(bridge.isWrittenOut, () => sink.abort(error)),
      unless(bridge.isReadOut, () => source.cancel(error)),
    ];
    if (!quirks.fromWebBatchCannotFail) return waitForAll(ends, LABEL);
    return upon(
      waitForAll(
        ends.map((each) => upon(each, LABEL)),
        LABEL,
      ),
      LABEL,
    );
  }
  const methods = { ...bridge.writing, read: bridge.read, destroy: bridge.destroyBy(end) };
  return bridge.open(new Duplex({ ...settings, allowHalfOpen, ...methods }));
}

module.exports = { Duplex: duplexFromWeb, Readable: readableFromWeb, Writable: writableFromWeb };
