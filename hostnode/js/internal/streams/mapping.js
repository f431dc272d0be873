'use strict';
// The core of readable.map() and the operators that stand on it: a producer that works ahead of its consumer.

const { Promise, then } = require('engine/runtime');
const { abortError } = require('internal/streams/common');

// A result that is left out, and the end of the results.
const SKIP = Symbol('skip');
const END = Symbol('end');

class Gate {
  #open;
  wait = () => new Promise((resolve) => (this.#open = resolve));
  open = () => this.#open?.();
}

class Mapping {
  results = [];
  running = 0;
  isStopped = false;
  produced = new Gate();
  consumed = new Gate();

  constructor({ concurrency, ahead, signal }) {
    this.signal = require('engine/abort').AbortSignal.any(signal ? [signal] : []);
    Object.assign(this, { concurrency, capacity: concurrency + ahead });
  }

  get hasRoom() {
    return this.running < this.concurrency && this.results.length < this.capacity;
  }

  releaseProducer() {
    if (!this.isStopped && this.hasRoom) this.consumed.open();
  }

  #add(result) {
    const settled = (hasFailed) => () => {
      this.isStopped ||= hasFailed;
      this.running--;
      this.releaseProducer();
    };
    this.running++;
    then(result, settled(false), settled(true));
    this.results.push(result);
  }

  async produce(stream, transform) {
    const context = { signal: this.signal };
    try {
      for await (const value of stream) {
        if (this.isStopped) return;
        if (this.signal.aborted) throw abortError();
        this.#add(attempt(() => transform(value, context)));
        this.produced.open();
        if (!this.isStopped && !this.hasRoom) await this.consumed.wait();
      }
      this.results.push(END);
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.isStopped = true;
      this.produced.open();
    }
  }
}

function attempt(work) {
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(error);
  }
}

async function* mapValues(stream, transform, options) {
  const mapping = new Mapping(options);
  mapping.produce(stream, transform);
  try {
    for (;;) {
      while (mapping.results.length === 0) await mapping.produced.wait();
      const value = await mapping.results[0];
      if (value === END) return;
      if (mapping.signal.aborted) throw abortError();
      if (value !== SKIP) yield value;
      mapping.results.shift();
      mapping.releaseProducer();
    }
  } finally {
    mapping.isStopped = true;
    mapping.consumed.open();
  }
}

module.exports = { SKIP, mapValues };
