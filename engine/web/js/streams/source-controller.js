'use strict';
// When a readable stream pulls from its source, and the controller of a stream of any values.
// https://streams.spec.whatwg.org/#rs-default-controller-abstract-ops
//
// A source is { start, pull, cancel }, each optional. The first two take the controller, and return an outcome.

const { adopt, whenDone } = require('engine/streams/promises');
const { Queue } = require('engine/streams/queue');
const { ReadableState } = require('engine/streams/readable-state');

class SourceController {
  stream = new ReadableState();
  queue = new Queue();
  isCloseRequested = false;
  #source;
  #highWaterMark;
  #hasStarted = false;
  #isPulling = false;
  #pullsAgain = false;

  constructor(highWaterMark) {
    this.#highWaterMark = highWaterMark;
    this.stream.controller = this;
  }

  // Returns the stream.
  start(source) {
    this.#source = { __proto__: null, ...source };
    const onStarted = () => {
      this.#hasStarted = true;
      this.pullIfNeeded();
    };
    whenDone(this.#source.start?.(this) ?? adopt(), 'ReadableStream starts', onStarted, (error) => this.error(error));
    return this.stream;
  }

  get desiredSize() {
    const { state } = this.stream;
    if (state === 'readable') return this.#highWaterMark - this.queue.totalSize;
    return state === 'closed' ? 0 : null;
  }

  get isOpen() {
    return !this.isCloseRequested && this.stream.state === 'readable';
  }

  get wantsChunk() {
    return this.isOpen && this.#hasStarted && (this.stream.hasRequests || this.desiredSize > 0);
  }

  pullIfNeeded() {
    if (!this.wantsChunk) return;
    this.#pullsAgain = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    const onPulled = () => {
      const again = this.#pullsAgain;
      this.#isPulling = false;
      this.#pullsAgain = false;
      if (again) this.pullIfNeeded();
    };
    whenDone(this.#source.pull?.(this) ?? adopt(), 'ReadableStream ends a pull', onPulled, (error) =>
      this.error(error),
    );
  }

  clear() {
    this.queue = new Queue();
  }

  error(reason) {
    if (this.stream.state !== 'readable') return;
    this.clear();
    this.stream.error(reason);
  }

  cancel(reason) {
    this.clear();
    return this.#source.cancel?.(reason) ?? adopt();
  }

  release() {}
}

class ValueController extends SourceController {
  #size;

  constructor(highWaterMark = 1, size = undefined) {
    super(highWaterMark);
    this.#size = size;
  }

  close() {
    if (!this.isOpen) return;
    this.isCloseRequested = true;
    if (this.queue.length === 0) this.stream.close();
  }

  enqueue(chunk, call = undefined) {
    if (!this.isOpen) return;
    if (this.stream.hasRequests) this.stream.reader.requests.shift().chunk(chunk);
    else this.#keep(chunk, call);
    this.pullIfNeeded();
  }

  #keep(chunk, call) {
    const size = this.#size;
    try {
      const measure = size ? size(chunk) : 1;
      this.queue.pushMeasured(chunk, measure, call);
    } catch (error) {
      this.error(error);
      throw error;
    }
  }

  // Takes a chunk from the queue, and does not pull for another.
  take() {
    const chunk = this.queue.shift();
    if (this.isCloseRequested && this.queue.length === 0) this.stream.close();
    return chunk;
  }

  read(request) {
    if (this.queue.length === 0) {
      this.stream.reader.requests.push(request);
      this.pullIfNeeded();
      return;
    }
    const chunk = this.take();
    this.pullIfNeeded();
    request.chunk(chunk);
  }
}

module.exports = { SourceController, ValueController };
