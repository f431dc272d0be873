'use strict';
// Duplex.from().

const { Promise, refuse } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { destroy } = require('internal/streams/abort');
const { abortError, badReturn, kRead, tick } = require('internal/streams/common');
const { Duplex } = require('internal/streams/duplex');
const Facade = require('internal/streams/facade');
const { watchEnd } = require('internal/streams/finished');
const from = require('internal/streams/from');
const kinds = require('internal/streams/kinds');
const { Readable } = require('internal/streams/readable');
const { classesOf } = require('internal/streams/stand-ins');
const { Writable } = require('internal/streams/writable');

const ACCEPTED = [
  'Blob',
  'ReadableStream',
  'WritableStream',
  'Stream',
  'Iterable',
  'AsyncIterable',
  'Function',
  '{ readable, writable } pair',
  'Promise',
];

// The name shows in a snippet's output.
class Duplexify extends Duplex {}

const isDuplex = (body) => Boolean(body?.[kRead]) && kinds.has(body, 'write');
const isBlob = (body) => kinds.has(body, 'arrayBuffer') && body instanceof require('engine/blob').Blob;

function fromSides(given, sink) {
  const source = given && !kinds.has(given, 'read') ? Readable.wrap(given) : given;
  const [readable, writable] = [Boolean(kinds.isReadable(source)), Boolean(kinds.isWritable(sink))];
  const facade = new Facade();
  facade.stream = new Duplexify({
    readable,
    writable,
    readableObjectMode: source?.readableObjectMode,
    writableObjectMode: sink?.writableObjectMode,
  });
  const watch = (side, other) =>
    watchEnd(side, {}, (error) => {
      if (error) destroy(other, error);
      facade.settle(error);
    });
  if (writable) {
    watch(sink, source);
    facade.writeTo(sink);
    sink.on('finish', () => facade.release('finish'));
  }
  if (readable) {
    watch(source, quirks.failedSourceDestroysSink ? sink : source);
    facade.pullFrom(source);
  }
  facade.closeAfter((error, hasSettled) => hasSettled || [sink, source].forEach((side) => destroy(side, error)));
  return facade.stream;
}

// Hands what is written to a function, as an async iterable.
class Intake {
  #controller = new (require('engine/abort').AbortController)();
  #offered;
  #offer;

  constructor() {
    this.signal = this.#controller.signal;
    this.#open();
  }

  #open() {
    this.#offered = new Promise((resolve) => (this.#offer = resolve));
  }

  async *chunks() {
    for (;;) {
      const { chunk, isLast, done } = await this.#offered;
      tick('Duplexify', isLast ? 'has no more input' : 'completes a write', done);
      if (isLast) return;
      if (this.signal.aborted) throw abortError(this.signal);
      this.#open();
      yield chunk;
    }
  }

  // The options of the stream.
  methods = {
    write: (chunk, _encoding, done) => this.#offer({ chunk, done }),
    final: (done) => this.#offer({ isLast: true, done }),
    destroy: (error, done) => {
      this.#controller.abort(quirks.destroyEndsIntake ? error : undefined);
      if (quirks.destroyEndsIntake) this.methods.final(() => {});
      done(error);
    },
  };
}

// For a function that takes the chunks and gives only a promise.
function fromConsumer(result, methods) {
  let isEnding = false;
  const consumed = result.then(
    (value) => {
      if (value !== null && value !== undefined) throw badReturn('nully', 'body', value);
      if (quirks.earlyReturnDestroysDuplex && !isEnding) destroy(stream);
    },
    (error) => destroy(stream, error),
  );
  async function finishAfterConsumer(done) {
    let failure = null;
    try {
      await consumed;
    } catch (error) {
      failure = error;
    }
    tick(stream, 'sees its function end', () => done(failure));
  }
  const final = (done) => {
    isEnding = true;
    methods.final(() => finishAfterConsumer(done));
  };
  const stream = new Duplexify({ ...methods, final, objectMode: true, readable: false });
  return stream;
}

function fromFunction(body) {
  const intake = new Intake();
  const result = body(intake.chunks(), { signal: intake.signal });
  if (quirks.functionMayGiveDuplex && isDuplex(result)) return result;
  if (kinds.isIterable(result)) return from(result, intake.methods, Duplexify);
  if (kinds.has(result, 'then')) return fromConsumer(result, intake.methods);
  throw badReturn('Iterable, AsyncIterable or AsyncFunction', 'body', result);
}

function fromPromise(promise) {
  promise.then(
    (value) => {
      if (value !== null && value !== undefined) stream.push(value);
      stream.push(null);
    },
    (error) => destroy(stream, error),
  );
  const stream = new Duplexify({ objectMode: true, writable: false, read() {} });
  return stream;
}

function fromPair({ readable, writable }) {
  const side = (given, isFit) => (!given || isFit(given) ? given : duplexFrom(given));
  return fromSides(side(readable, kinds.canRead), side(writable, kinds.canWrite));
}

function duplexFrom(body) {
  if (isDuplex(body)) return body;
  if (classesOf(body).includes(Duplex)) refuse('Duplex.from of this stream');
  if (kinds.canRead(body)) return fromSides(body, undefined);
  if (kinds.isStream(body)) return fromSides(undefined, kinds.canWrite(body) ? body : undefined);
  if (kinds.webKindOf(body) === 'ReadableStream') return fromSides(Readable.fromWeb(body), undefined);
  if (kinds.webKindOf(body) === 'WritableStream') return fromSides(undefined, Writable.fromWeb(body));
  if (typeof body === 'function') return fromFunction(body);
  if (isBlob(body)) return fromPromise(body.arrayBuffer());
  if (kinds.isIterable(body)) return from(body, { writable: false }, Duplexify);
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') return fromPair(body);
  if (kinds.has(body, 'then')) return fromPromise(body);
  throw require('internal/errors').invalidArgType('body', ACCEPTED, body);
}

module.exports = duplexFrom;
