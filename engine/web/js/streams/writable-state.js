'use strict';
// What lies behind a WritableStream, its controller and its writer. https://streams.spec.whatwg.org/#ws-abstract-ops
//
// A sink is { start, write, close, abort }. Each returns an outcome, and the last two a promise.
// A write request is { resolve(), reject(error) }.

const { refuse } = require('engine/runtime');
const { Deferred, adopt, rejected, upon, whenDone } = require('engine/streams/promises');
const { Queue } = require('engine/streams/queue');
const host = require('host/streams');

const CLOSE = Symbol('close');

const streamError = (...args) => require('host/stream-errors')(...args);

// The controller's signal, which most sinks never ask for.
class LazySignal {
  #controller;
  #reasons = [];

  get signal() {
    this.#controller ??= new (require('engine/abort').AbortController)();
    if (this.#reasons.length > 0) this.#controller.abort(this.#reasons[0]);
    return this.#controller.signal;
  }

  abort(reason) {
    if (this.#controller) this.#controller.abort(reason);
    else this.#reasons.push(reason);
  }
}

class WritableState {
  state = 'writable';
  storedError;
  hasBackpressure;
  writer;
  exposed;
  end = new Deferred();
  abortion = new LazySignal();
  #sink;
  #highWaterMark;
  #size;
  #isSinkDone = false;
  #hasStarted = false;
  #queue = new Queue();
  #writes = new Queue();
  #isBusy = false;
  // From when it is asked for until it has settled.
  #closing;
  // { done, reason, wasErroring }
  #aborting;

  constructor(highWaterMark = 1, size = undefined) {
    this.#highWaterMark = highWaterMark;
    this.#size = size;
    this.hasBackpressure = highWaterMark <= 0;
  }

  start(sink) {
    this.#sink = sink;
    const onStarted = () => {
      this.#hasStarted = true;
      this.#advance();
    };
    whenDone(sink.start(), 'WritableStream starts', onStarted, (error) => {
      this.#hasStarted = true;
      this.#dealWithRejection(error);
    });
    return this;
  }

  get isClosing() {
    return this.#closing !== undefined;
  }

  get takesWrites() {
    return this.state === 'writable' && !this.isClosing;
  }

  get hasEnded() {
    return this.state === 'closed' || this.state === 'errored';
  }

  get desiredSize() {
    if (this.state === 'writable') return this.#highWaterMark - this.#queue.totalSize;
    return this.state === 'closed' ? 0 : null;
  }

  abort(reason) {
    if (this.hasEnded) return adopt();
    const stateBefore = this.state;
    this.abortion.abort(reason);
    if (host.abortTrustsSignal && this.state !== stateBefore && this.#aborting === undefined) {
      refuse("ending a WritableStream from a listener of its controller's signal, on this version");
    }
    if (this.hasEnded) return adopt();
    if (this.#aborting !== undefined) return this.#aborting.done.promise;
    const [done, wasErroring] = [new Deferred(), this.state === 'erroring'];
    this.#aborting = { done, reason, wasErroring };
    if (!wasErroring) this.#startErroring(reason);
    return done.promise;
  }

  close() {
    if (this.hasEnded) return rejected(streamError('closeEndedSink', undefined, this.state));
    const { promise } = (this.#closing = new Deferred());
    if (this.hasBackpressure && this.state === 'writable') this.writer?.becomeReady();
    this.#queue.push(CLOSE);
    this.#advance();
    return promise;
  }

  error(reason) {
    if (this.state !== 'writable') return;
    this.#isSinkDone = true;
    this.#startErroring(reason);
  }

  measure(chunk) {
    const size = this.#size;
    if (this.#isSinkDone) host.checkLateWrite?.(this.state);
    try {
      return size && !this.#isSinkDone ? size(chunk) : 1;
    } catch (error) {
      this.error(error);
      return 1;
    }
  }

  // Returns [error] if the stream takes no more chunks.
  get refusal() {
    if (this.state === 'errored') return [this.storedError];
    if (this.isClosing || this.state === 'closed') return [streamError('writeEnded', undefined, this.state)];
    return this.state === 'erroring' ? [this.storedError] : undefined;
  }

  write(chunk, measure, request) {
    this.#writes.push(request);
    try {
      this.#queue.pushMeasured(chunk, measure, ['WritableStreamDefaultWriter', 'write']);
    } catch (error) {
      this.error(error);
      return;
    }
    this.#updateBackpressure();
    this.#advance();
  }

  #updateBackpressure() {
    const isFull = this.desiredSize <= 0;
    if (!this.takesWrites || isFull === this.hasBackpressure) return;
    this.hasBackpressure = isFull;
    if (!isFull) this.writer?.becomeReady();
    else if (this.writer) this.writer.ready = new Deferred();
  }

  #advance() {
    if (!this.#hasStarted || this.#isBusy) return;
    if (this.state === 'erroring') this.#finishErroring();
    else if (this.#queue.head === CLOSE) this.#processClose();
    else if (this.#queue.length > 0) this.#processWrite();
  }

  #processWrite() {
    const request = this.#writes.shift();
    const onWritten = () => {
      request.resolve();
      this.#isBusy = false;
      this.#queue.shift();
      this.#updateBackpressure();
      this.#advance();
    };
    this.#isBusy = true;
    whenDone(this.#sink.write(this.#queue.head), 'WritableStream ends a write', onWritten, (error) => {
      this.#isSinkDone ||= this.state === 'writable';
      request.reject(error);
      this.#isBusy = false;
      this.#dealWithRejection(error);
    });
  }

  #processClose() {
    const settle = (how, error) => {
      this.#closing[how](error);
      this.#aborting?.done[how](error);
      this.#closing = undefined;
      this.#aborting = undefined;
      this.#isBusy = false;
    };
    const onClosed = () => {
      settle('resolve');
      if (host.derivesReady && this.writer?.isReadyStale) this.writer.ready = new Deferred().resolve();
      this.state = 'closed';
      this.storedError = undefined;
      this.writer?.closed.resolve();
      this.end.resolve();
    };
    this.#isBusy = true;
    this.#queue.shift();
    const closed = this.#sink.close();
    this.#isSinkDone = true;
    upon(closed, 'WritableStream closes', onClosed, (error) => {
      settle('reject', error);
      this.#dealWithRejection(error);
    });
  }

  #dealWithRejection(error) {
    if (this.state === 'writable') this.#startErroring(error);
    else this.#finishErroring();
  }

  #startErroring(reason) {
    this.state = 'erroring';
    this.storedError = reason;
    this.writer?.failReady(reason);
    if (this.#hasStarted && !this.#isBusy) this.#finishErroring();
  }

  #finishErroring() {
    const aborting = this.#aborting;
    this.state = 'errored';
    this.#queue = new Queue();
    this.#aborting = undefined;
    while (this.#writes.length > 0) this.#writes.shift().reject(this.storedError);
    if (aborting === undefined || aborting.wasErroring) {
      aborting?.done.reject(this.storedError);
      this.#rejectClosed();
      return;
    }
    const aborted = this.#sink.abort(aborting.reason);
    const settle = (how, error) => {
      aborting.done[how](error);
      this.#rejectClosed();
    };
    this.#isSinkDone = true;
    upon(
      aborted,
      'WritableStream is aborted',
      () => settle('resolve'),
      (error) => settle('reject', error),
    );
  }

  #rejectClosed() {
    this.#closing?.reject(this.storedError);
    this.#closing = undefined;
    this.end.fail(this.storedError);
    if (this.writer?.closed.isPending) this.writer.closed.fail(this.storedError);
  }
}

class WriterState {
  stream;
  ready = new Deferred();
  closed = new Deferred();
  // Is called once, at once, when there is room again.
  onReady;
  // `ready` is a rejection that has replaced a settled promise, and that nobody has asked for.
  isReadyStale = false;

  // `call` is named by the error for a stream that is locked.
  constructor(stream, call = undefined) {
    if (stream.writer !== undefined) throw streamError('secondWriter', call);
    const { state, storedError } = stream;
    this.stream = stream;
    stream.writer = this;
    if (state === 'erroring' || state === 'errored') this.ready.fail(storedError);
    else if (!stream.takesWrites || !stream.hasBackpressure) this.ready.resolve();
    if (state === 'closed') this.closed.resolve();
    else if (state === 'errored') this.closed.fail(storedError);
  }

  becomeReady() {
    const { onReady } = this;
    this.onReady = undefined;
    this.ready.resolve();
    onReady?.();
  }

  failReady(reason) {
    this.isReadyStale = !this.ready.isPending;
    this.ready = this.ready.fail(reason);
  }

  // Returns [error] if the chunk is not taken, and then leaves the request alone.
  offer(chunk, request) {
    const { stream } = this;
    const measure = stream.measure(chunk);
    const refusal = stream === this.stream ? stream.refusal : [streamError('releasedWhileWriting')];
    if (refusal === undefined) stream.write(chunk, measure, request);
    return refusal;
  }

  write(chunk) {
    const request = new Deferred();
    const refusal = this.offer(chunk, request);
    return (refusal ? request.reject(refusal[0]) : request).promise;
  }

  closeWithErrorPropagation() {
    const { stream } = this;
    if (stream.isClosing || stream.state === 'closed') return adopt();
    return stream.state === 'errored' ? rejected(stream.storedError) : stream.close();
  }

  release() {
    const error = streamError('writerReleased');
    this.ready = this.ready.fail(error);
    this.closed = this.closed.fail(error);
    this.stream.writer = undefined;
    this.stream = undefined;
  }
}

module.exports = { WritableState, WriterState };
