'use strict';
// https://streams.spec.whatwg.org/#queue-with-sizes

class Queue {
  length = 0;
  totalSize = 0;
  #first;
  #last;

  get head() {
    return this.#first?.value;
  }

  push(value, size = 0) {
    const link = { value, size, next: undefined };
    if (this.length++ === 0) this.#first = link;
    else this.#last.next = link;
    this.#last = link;
    this.totalSize += size;
  }

  shift() {
    const { value, size, next } = this.#first;
    this.#first = next;
    this.length--;
    // Rounding can take the total below zero.
    this.totalSize = this.totalSize > size ? this.totalSize - size : 0;
    return value;
  }

  // Adds a chunk whose size comes from a strategy. `call` is named by the error for an invalid one.
  pushMeasured(chunk, measure, call) {
    const size = +measure;
    if (!(size >= 0 && size < Infinity)) throw require('host/stream-errors')('chunkSize', call, measure, size);
    this.push(chunk, size);
  }

  // Takes some of the first entry's size away.
  shrinkHead(size) {
    this.#first.size -= size;
    this.totalSize -= size;
  }
}

module.exports = { Queue };
