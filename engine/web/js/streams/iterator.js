'use strict';
// The async iterator of a ReadableStream, as Web IDL makes it.
// https://webidl.spec.whatwg.org/#js-asynchronous-iterator-prototype-object

const { refuse } = require('engine/runtime');
const { Slots } = require('engine/streams/interfaces');
const { Deferred, adopt, promising, react, upon } = require('engine/streams/promises');
const host = require('host/streams');

const LABEL = "ReadableStream's iterator goes on";
const END = Symbol('end of iteration');

const iterations = new Slots('ReadableStream AsyncIterator');
const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

// Gives the lock up, and returns the promise of the cancellation if there is one.
function leave(reader, preventCancel, reason) {
  const cancelled = preventCancel ? undefined : reader.stream.cancel(reason);
  reader.release();
  return cancelled;
}

class Iteration {
  #reader;
  #preventCancel;
  #ongoing;
  #isFinished = false;

  constructor(reader, preventCancel) {
    this.#reader = reader;
    this.#preventCancel = preventCancel;
  }

  #inTurn(step) {
    return this.#ongoing ? upon(this.#ongoing, LABEL, step, step) : step();
  }

  // Web IDL forgets the calls that wait once one has its result, so a later call can overtake them.
  #checkIdle() {
    const { stream, requests } = this.#reader;
    if (stream === undefined || requests.length > 0) refuse("calls of a ReadableStream's iterator that overlap");
  }

  #read() {
    this.#checkIdle();
    const [reader, read] = [this.#reader, new Deferred()];
    reader.read({
      chunk: (value) => read.resolve(host.iteratorAwaitsChunks ? value : { __proto__: null, value }),
      close() {
        reader.release();
        read.resolve(END);
      },
      error(reason) {
        reader.release();
        read.reject(reason);
      },
    });
    return read.promise;
  }

  next() {
    const onRead = (result) => {
      this.#ongoing = undefined;
      if (result !== END) return { done: false, value: host.iteratorAwaitsChunks ? result : result.value };
      this.#isFinished = true;
      return { done: true, value: undefined };
    };
    const onError = (reason) => {
      this.#ongoing = undefined;
      this.#isFinished = true;
      throw reason;
    };
    this.#ongoing = this.#inTurn(() =>
      this.#isFinished ? adopt({ done: true, value: undefined }) : react(this.#read(), LABEL, onRead, onError),
    );
    return this.#ongoing;
  }

  return(value) {
    const step = () => {
      if (this.#isFinished) return adopt();
      this.#checkIdle();
      this.#isFinished = true;
      const cancelled = leave(this.#reader, this.#preventCancel, value);
      return cancelled === undefined || host.iteratorAdoptsCancel ? adopt(cancelled) : cancelled;
    };
    const left = this.#inTurn(step);
    if (host.iteratorWaitsForReturn) this.#ongoing = left;
    return react(left, LABEL, () => ({ done: true, value }));
  }
}

const prototype = {
  __proto__: AsyncIteratorPrototype,
  next() {
    return promising(() => iterations.of(this, 'next').next());
  },
  return(value = undefined) {
    return promising(() => iterations.of(this, 'return').return(value));
  },
};
Object.defineProperty(prototype, Symbol.toStringTag, { value: iterations.name, configurable: true });

const newIterator = (reader, preventCancel) =>
  iterations.attach(Object.create(prototype), new Iteration(reader, preventCancel));

module.exports = { AsyncIteratorPrototype, LABEL, leave, newIterator };
