'use strict';
// What lies behind a ReadableStream and its reader. https://streams.spec.whatwg.org/#rs-abstract-ops
//
// A read request is { chunk(value), close(view), error(reason) }.

const { Deferred, adopt, react, rejected } = require('engine/streams/promises');
const { Queue } = require('engine/streams/queue');

const streamError = (...args) => require('host/stream-errors')(...args);

class ReadableState {
  state = 'readable';
  storedError;
  isDisturbed = false;
  reader;
  controller;
  // The object that snippets get, once one has.
  exposed;
  // Settles as the stream ends, whoever reads it.
  end = new Deferred();

  get hasRequests() {
    return this.reader !== undefined && this.reader.requests.length > 0;
  }

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === 'closed') return adopt();
    if (this.state === 'errored') return rejected(this.storedError);
    this.close();
    if (this.reader?.isByob) this.reader.answerAll((request) => request.close());
    return react(this.controller.cancel(reason), 'ReadableStream is cancelled', () => {});
  }

  close() {
    const { reader } = this;
    this.state = 'closed';
    this.end.resolve();
    reader?.closed.resolve();
    if (reader?.isByob === false) reader.answerAll((request) => request.close());
  }

  error(reason) {
    const { reader } = this;
    this.state = 'errored';
    this.storedError = reason;
    this.end.fail(reason);
    reader?.closed.fail(reason);
    reader?.answerAll((request) => request.error(reason));
  }
}

class ReaderState {
  stream;
  isByob;
  requests = new Queue();
  closed = new Deferred();

  // `call` is named by the error for a stream that is locked.
  constructor(stream, call = undefined, isByob = false) {
    if (stream.reader !== undefined) throw streamError(isByob ? 'secondByobReader' : 'secondReader', call);
    this.stream = stream;
    this.isByob = isByob;
    stream.reader = this;
    if (stream.state === 'closed') this.closed.resolve();
    else if (stream.state === 'errored') this.closed.fail(stream.storedError);
  }

  answerAll(answer) {
    const { requests } = this;
    this.requests = new Queue();
    while (requests.length > 0) answer(requests.shift());
  }

  read(request) {
    const { stream } = this;
    stream.isDisturbed = true;
    if (stream.state === 'closed') request.close();
    else if (stream.state === 'errored') request.error(stream.storedError);
    else stream.controller.read(request);
  }

  readInto(view, least, request) {
    const { stream } = this;
    stream.isDisturbed = true;
    if (stream.state === 'errored') request.error(stream.storedError);
    else stream.controller.readInto(view, least, request);
  }

  release() {
    const { stream } = this;
    this.closed = this.closed.fail(streamError('readerReleased', undefined, stream.state));
    stream.controller.release();
    stream.reader = undefined;
    this.stream = undefined;
    if (this.requests.length === 0) return;
    const error = streamError('readInterrupted', undefined, this.isByob);
    this.answerAll((request) => request.error(error));
  }
}

module.exports = { ReadableState, ReaderState };
