'use strict';
// The lower half of a write side: one write at a time goes to the sink, the rest wait, and each is acknowledged.

const quirks = require('internal/quirks/streams');
const { failure, tick } = require('internal/streams/common');

class WriteQueue {
  length = 0;
  corked = 0;
  needDrain = false;
  // How many acknowledgements are still to come. 'finish' waits for them.
  owed = 0;
  // sync says that the call into the sink has not returned.
  sync = true;
  #waiting = [];
  #started = 0;
  #isFeeding = false;
  #current = null;
  // Writes that complete at once, with the same callback, share a tick.
  #batch = null;
  #hasTick = false;

  constructor(life, options) {
    Object.assign(this, options, { life, stream: life.stream });
  }

  get writing() {
    return this.#current !== null;
  }

  get hasQueue() {
    return this.#waiting.length > 0;
  }

  getBuffer() {
    return this.#waiting.slice(this.#started);
  }

  describeBuffer() {
    return this.getBuffer().map(({ callback = function nop() {}, ...write }) => ({ ...write, callback }));
  }

  #sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  #checkRoom() {
    const hasRoom = this.length < this.highWaterMark || (this.length === 0 && !quirks.measuresBeforeWriting);
    this.needDrain ||= !hasRoom;
    return hasRoom;
  }

  enqueue(write) {
    this.owed++;
    this.length += this.#sizeOf(write.chunk);
    const hadRoom = quirks.measuresBeforeWriting ? this.#checkRoom() : undefined;
    if (this.writing || this.corked > 0 || this.life.errored || !this.life.constructed) this.#waiting.push(write);
    else this.#writeOne(write);
    return (hadRoom ?? this.#checkRoom()) && !this.life.hasFailed;
  }

  #callSink(size, callback, call) {
    this.#current = { size, callback };
    this.sync = true;
    if (this.life.destroyed) this.#written(failure('ERR_STREAM_DESTROYED', 'write'));
    else call();
    this.sync = false;
  }

  #writeOne({ chunk, encoding, callback }) {
    this.#callSink(this.#sizeOf(chunk), callback, () => this.stream._write(chunk, encoding, this.#written));
  }

  #writeTogether(writes) {
    this.owed -= writes.length - 1;
    const callbacks = writes.map(({ callback }) => callback).filter(Boolean);
    const callAll = callbacks.length > 0 ? (error) => callbacks.forEach((callback) => callback(error)) : undefined;
    const entries = writes.map(({ chunk, encoding, callback = function nop() {} }) => ({ chunk, encoding, callback }));
    entries.allBuffers = writes.every(({ encoding }) => encoding === 'buffer');
    this.#callSink(this.length, callAll, () => this.stream._writev(entries, this.#written));
  }

  feed() {
    const count = this.#waiting.length - this.#started;
    if (count === 0 || this.#isFeeding || this.corked > 0 || this.life.destroyed || !this.life.constructed) return;
    this.#isFeeding = true;
    if (count > 1 && this.stream._writev) {
      this.#writeTogether(this.getBuffer());
      this.#started = this.#waiting.length;
    } else {
      do this.#writeOne(this.#waiting[this.#started++]);
      while (this.#started < this.#waiting.length && !this.writing);
    }
    if (this.#started * 2 >= this.#waiting.length) [this.#waiting, this.#started] = [this.getBuffer(), 0];
    this.#isFeeding = false;
  }

  // The callback that the sink is given.
  #written = (error) => {
    if (!this.writing) return this.life.fail(failure('ERR_MULTIPLE_CALLBACK'));
    const { sync } = this;
    const { size, callback } = this.#current;
    this.#current = null;
    this.length -= size;
    if (error) return this.#writeFailed(error, callback, sync);
    this.feed();
    return sync ? this.#acknowledgeLater(callback) : this.#acknowledge(callback, 1);
  };

  #writeFailed(error, callback, sync) {
    this.life.note(error);
    const report = () => {
      this.owed--;
      callback?.(error);
      this.failQueue();
      this.life.fail(error);
    };
    if (sync) tick(this.stream, 'reports a failed write', report);
    else report();
  }

  #acknowledgeLater(callback) {
    if (callback || quirks.everyWriteTakesTick) {
      this.#joinBatch(callback);
    } else if (!this.#hasTick && (this.objectMode || (this.needDrain && this.length === 0))) {
      this.#hasTick = true;
      tick(this.stream, 'completes a write', () => this.#acknowledge(undefined, 1));
    } else {
      this.owed--;
      this.finishIfDone(true);
    }
  }

  #joinBatch(callback) {
    if (this.#batch !== null && this.#batch.callback === callback) {
      this.#batch.count++;
      return;
    }
    const batch = (this.#batch = { callback, count: 1 });
    this.#hasTick = true;
    tick(this.stream, 'completes a write', () => {
      this.#batch = null;
      this.#acknowledge(callback, batch.count);
    });
  }

  #acknowledge(callback, count) {
    this.#hasTick = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.owed--;
      callback?.(...quirks.successArguments);
    }
    if (this.life.destroyed) this.failQueue();
    this.finishIfDone(!quirks.finishesWithoutTick);
  }

  failQueue() {
    if (this.writing) return;
    const cause = (call) => this.life.errored ?? failure('ERR_STREAM_DESTROYED', call);
    for (let i = this.#started; i < this.#waiting.length; i++) {
      const { chunk, callback } = this.#waiting[i];
      this.length -= this.#sizeOf(chunk);
      callback?.(cause('write'));
    }
    for (const callback of this.endCallbacks.splice(0)) callback(cause('end'));
    [this.#waiting, this.#started] = [[], 0];
  }
}

module.exports = WriteQueue;
