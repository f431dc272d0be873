'use strict';
// `for await` over a readable stream.

const { Promise, refuse, then } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { destroy } = require('internal/streams/abort');
const { combineErrors, kLife } = require('internal/streams/common');
const { watchEnd } = require('internal/streams/finished');

// A stream from the first next() to the end of the loop.
class Cursor {
  isOver = false;
  error = null;
  #wake;

  constructor(stream, options) {
    this.stream = stream;
    this.keepsStream = options?.destroyOnReturn === false;
    stream.on('readable', this.#notify);
    this.stopWatching = watchEnd(stream, { writable: false }, (error) => {
      this.isOver = true;
      this.error = error ? combineErrors(this.error, error) : null;
      this.#notify();
    });
  }

  #notify = () => this.#wake?.();

  read() {
    return this.stream.destroyed ? null : this.stream.read();
  }

  news() {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  fail(error) {
    this.isOver = true;
    return (this.error = combineErrors(this.error, error));
  }

  close() {
    const { stream } = this;
    if ((this.error || !this.keepsStream) && (!this.isOver || stream[kLife].autoDestroy)) {
      destroy(stream, null);
    } else {
      stream.off('readable', this.#notify);
      this.stopWatching();
    }
  }
}

async function* streamIterator(stream, options) {
  const cursor = new Cursor(stream, options);
  try {
    for (let chunk = cursor.read(); chunk !== null || !cursor.isOver; chunk = cursor.read()) {
      if (chunk === null) await cursor.news();
      else yield chunk;
    }
    if (cursor.error) throw cursor.error;
  } catch (error) {
    throw cursor.fail(error);
  } finally {
    cursor.close();
  }
}

// Node 26 settles each call itself, which takes fewer microtasks than a generator does.
function directIterator(stream, options) {
  const calls = [];
  let cursor;
  let isClosed = false;
  let isBusy = false;

  function close() {
    if (!isClosed) cursor?.close();
    isClosed = true;
  }

  // Each of these returns false if it has to wait.
  const answers = {
    next({ resolve, reject }) {
      const value = isClosed ? null : (cursor ??= new Cursor(stream, options)).read();
      if (typeof value?.then === 'function') refuse('iterating over a stream of promises on this version');
      if (value !== null) return resolve({ done: false, value });
      if (!isClosed && !cursor.isOver) return false;
      const error = !isClosed && cursor.error;
      close();
      return error ? reject(error) : resolve({ done: true, value: undefined });
    },
    return({ resolve, value }) {
      close();
      resolve({ done: true, value });
    },
    throw({ reject, value }) {
      const error = cursor && !isClosed ? cursor.fail(value) : value;
      close();
      reject(error);
    },
  };

  function serve() {
    isBusy = true;
    while (calls.length > 0 && answers[calls[0].name](calls[0]) !== false) calls.shift();
    if (calls.length > 0) then(cursor.news(), serve);
    else isBusy = false;
  }

  const method = (name) => (value) =>
    new Promise((resolve, reject) => {
      calls.push({ name, value, resolve, reject });
      if (!isBusy) serve();
    });
  const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(streamIterator.prototype));
  return { __proto__: asyncIteratorPrototype, next: method('next'), return: method('return'), throw: method('throw') };
}

module.exports = (stream, options) => {
  if (!stream[kLife]) refuse('iterating over a stream that is not a Readable');
  return Object.assign((quirks.iteratorIsGenerator ? streamIterator : directIterator)(stream, options), { stream });
};
