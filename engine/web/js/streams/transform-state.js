'use strict';
// What joins the two sides of a TransformStream. https://streams.spec.whatwg.org/#ts-abstract-ops
//
// A transformer is { transform(chunk), flush(), cancel(reason) }, and each returns a promise.

const { refuse } = require('engine/runtime');
const { Deferred, adopt, later, promiseOf, rejected, resultOf, upon } = require('engine/streams/promises');
const { ValueController } = require('engine/streams/source-controller');
const { WritableState } = require('engine/streams/writable-state');
const host = require('host/streams');

const LABEL = 'TransformStream goes on';

const streamError = (...args) => require('host/stream-errors')(...args);

class TransformState {
  hasBackpressure = true;
  #started = new Deferred();
  #change = new Deferred();
  #transformer;
  #finish;

  // Each strategy is [highWaterMark, size].
  constructor(transformer, writableStrategy = [], [highWaterMark = 0, size] = []) {
    const start = () => resultOf('start', this.#started.promise);
    this.#transformer = transformer;
    this.writable = new WritableState(...writableStrategy).start({
      start,
      write: (chunk) => this.#write(chunk),
      close: () => (host.cancelsTransformers ? this.#close() : this.#closePlainly()),
      abort: (reason) => (host.cancelsTransformers ? adopt(this.#abort(reason)) : adopt(this.error(reason))),
    });
    this.output = new ValueController(highWaterMark, size);
    this.readable = this.output.start({
      start,
      pull: () => this.#setBackpressure(false),
      cancel: (reason) => (host.cancelsTransformers ? this.#cancel(reason) : adopt(this.#errorInput(reason))),
    });
  }

  // Takes what the transformer's start has returned.
  begin(result) {
    this.#started.resolve(host.transformerStartsWithPromise ? promiseOf(result) : result);
  }

  // Returns the promise of the next change.
  #setBackpressure(hasBackpressure) {
    this.#change.resolve();
    this.#change = new Deferred();
    this.hasBackpressure = hasBackpressure;
    return this.#change.promise;
  }

  #errorInput(reason) {
    this.#transformer = undefined;
    this.writable.error(reason);
    if (this.hasBackpressure) this.#setBackpressure(false);
  }

  error(reason) {
    this.output.error(reason);
    this.#errorInput(reason);
  }

  terminate() {
    this.output.close();
    this.#errorInput(streamError('terminated'));
  }

  enqueue(chunk, call = undefined) {
    const { output, readable } = this;
    if (!output.isOpen) throw streamError('enqueueEndedTransform', call, output.isCloseRequested, readable.state);
    try {
      output.enqueue(chunk, call);
    } catch (error) {
      this.#errorInput(error);
      throw readable.storedError;
    }
    if (!output.wantsChunk && !this.hasBackpressure) this.#setBackpressure(true);
  }

  #transform(chunk) {
    if (this.#transformer === undefined) {
      return host.skipsLateTransform
        ? adopt()
        : refuse('writing to a TransformStream as it is cancelled, on this version');
    }
    return upon(this.#transformer.transform(chunk), LABEL, undefined, (error) => {
      this.error(error);
      throw error;
    });
  }

  #write(chunk) {
    const { writable } = this;
    if (!this.hasBackpressure) return this.#transform(chunk);
    if (!host.parksTransformWrites) {
      return upon(this.#change.promise, LABEL, () => {
        if (writable.state !== 'erroring') return this.#transform(chunk);
        if (host.blockedWriteReturnsRejection) return rejected(writable.storedError);
        throw writable.storedError;
      });
    }
    return (onDone, onFailure) =>
      upon(this.#change.promise, LABEL, () => {
        if (writable.state === 'erroring') later(LABEL, () => onFailure(writable.storedError));
        else upon(this.#transform(chunk), LABEL, onDone, onFailure);
      });
  }

  #callLast(method, ...args) {
    if (this.#transformer === undefined) refuse('ending a TransformStream that has been terminated or has failed');
    const result = this.#transformer[method](...args);
    this.#transformer = undefined;
    return result;
  }

  // As it was before transformers had `cancel`.
  #closePlainly() {
    const { readable } = this;
    const onFlushed = () => {
      if (readable.state === 'errored') throw readable.storedError;
      this.output.close();
    };
    return upon(this.#callLast('flush'), LABEL, onFlushed, (error) => {
      this.error(error);
      throw readable.storedError;
    });
  }

  // The first side to end calls the transformer, and then ends or fails the other.
  #finishOnce(call, other, end, fail) {
    if (this.#finish !== undefined) return this.#finish.promise;
    const finish = (this.#finish = new Deferred());
    const onDone = () => {
      if (other.state === 'errored') finish.reject(other.storedError);
      else finish.resolve(end());
    };
    upon(call(), LABEL, onDone, (error) => {
      fail(error);
      finish.reject(error);
    });
    return finish.promise;
  }

  #failOutput = (error) => this.output.error(error);

  #close() {
    const flush = () => this.#callLast('flush');
    return this.#finishOnce(flush, this.readable, () => this.output.close(), this.#failOutput);
  }

  #abort(reason) {
    const cancel = () => this.#callLast('cancel', reason);
    return this.#finishOnce(cancel, this.readable, () => this.#failOutput(reason), this.#failOutput);
  }

  #cancel(reason) {
    const cancel = () => this.#callLast('cancel', reason);
    const fail = (error) => this.#errorInput(error);
    return this.#finishOnce(cancel, this.writable, () => fail(reason), fail);
  }
}

module.exports = { TransformState };
