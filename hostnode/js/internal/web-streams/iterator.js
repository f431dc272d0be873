'use strict';
// Node's async iterator of a ReadableStream. Only its first read waits for a microtask.

const { refuse } = require('engine/runtime');
const { AsyncIteratorPrototype, LABEL, leave } = require('engine/streams/iterator');
const { Deferred, adopt, upon } = require('engine/streams/promises');
const { readResult } = require('engine/streams/readers');
const quirks = require('internal/quirks/web-streams');

const prototype = { __proto__: AsyncIteratorPrototype, next: undefined, return: undefined };

class Iteration {
  #reader;
  #preventCancel;
  #ongoing;
  #hasBegun = false;
  #isFinished = false;

  constructor(reader, preventCancel) {
    this.#reader = reader;
    this.#preventCancel = preventCancel;
  }

  #inTurn(step) {
    return this.#ongoing ? upon(this.#ongoing, LABEL, step, step) : step();
  }

  #finish() {
    if (this.#isFinished) refuse("reads of a ReadableStream's iterator that overlap at its end, which crash Node");
    this.#ongoing = undefined;
    this.#isFinished = true;
    this.#reader.release();
  }

  #read() {
    if (this.#isFinished) return adopt({ done: true, value: undefined });
    if (quirks.iteratorSkipsTurns && this.#reader.requests.length > 0) {
      refuse("reads of a ReadableStream's iterator that overlap, one of which this version loses");
    }
    const result = new Deferred();
    this.#reader.read({
      chunk: (value) => {
        this.#ongoing = undefined;
        result.resolve(readResult(value, false));
      },
      close: () => {
        this.#finish();
        result.resolve({ done: true, value: undefined });
      },
      error: (reason) => {
        this.#finish();
        result.reject(reason);
      },
    });
    return result.promise;
  }

  next() {
    if (!this.#hasBegun) this.#ongoing = adopt();
    this.#hasBegun = true;
    const isQueued = this.#reader.stream?.controller.queue.length > 0;
    if (quirks.iteratorSkipsTurns && isQueued && !this.#ongoing) return this.#read();
    this.#ongoing = this.#inTurn(() => this.#read());
    return this.#ongoing;
  }

  #leave(value) {
    const result = () => ({ done: true, value });
    if (this.#isFinished) return adopt(result());
    if (this.#reader.requests.length > 0) refuse("leaving a ReadableStream's iterator in the middle of a read");
    this.#isFinished = true;
    const cancelled = leave(this.#reader, this.#preventCancel, value);
    return cancelled ? upon(cancelled, LABEL, result) : adopt(result());
  }

  return(value) {
    const left = this.#inTurn(() => this.#leave(value));
    if (quirks.iteratorWaitsForReturn) {
      this.#hasBegun = true;
      this.#ongoing = left;
    }
    return left;
  }
}

module.exports = function newIterator(reader, preventCancel) {
  const iteration = new Iteration(reader, preventCancel);
  return {
    __proto__: prototype,
    next: () => iteration.next(),
    return: (error) => iteration.return(error),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};
