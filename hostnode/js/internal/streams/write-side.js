'use strict';
// The upper half of a write side: what write() accepts, and the way from end() to 'finish'.

const quirks = require('internal/quirks/streams');
const { asBuffer, badChunk, failure, nullValue, tick } = require('internal/streams/common');
const { checkEncoding } = require('internal/streams/options');
const WriteQueue = require('internal/streams/write-queue');

class WriteSide extends WriteQueue {
  // It is undefined until an option or an assignment sets `writable`.
  declaredWritable;
  decodeStrings = true;
  // ending is set as end() begins, and ended as it returns.
  ending = false;
  ended = false;
  finished = false;
  endCallbacks = [];
  #hasBegunFinal = false;
  #hasEndedFinal = false;

  get enabled() {
    return this.declaredWritable !== false;
  }

  set enabled(value) {
    this.declaredWritable = value;
  }

  start() {
    if (!this.writing) this.feed();
    this.finishIfDone(false);
  }

  revive() {
    this.ending = this.ended = this.finished = this.#hasBegunFinal = this.#hasEndedFinal = false;
  }

  #normalise(chunk, given) {
    if (chunk === null) throw nullValue();
    if (this.objectMode && !quirks.objectsHaveEncoding) return { chunk, encoding: given };
    const encoding = given === 'buffer' ? given : given ? checkEncoding(given) : this.defaultEncoding;
    if (this.objectMode || (typeof chunk === 'string' && !this.decodeStrings)) return { chunk, encoding };
    const bytes = typeof chunk === 'string' ? require('buffer').Buffer.from(chunk, encoding) : asBuffer(chunk);
    if (bytes === undefined) throw badChunk(chunk);
    return { chunk: bytes, encoding: 'buffer' };
  }

  // Returns whether there is room for more, or the error if the stream takes no more.
  write(chunk, encoding, callback) {
    const write = { ...this.#normalise(chunk, encoding), callback };
    if (!this.ending && !this.life.destroyed) return this.enqueue(write);
    const error = failure(this.ending ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED', 'write');
    tick(this.stream, 'rejects a write', () => callback?.(error));
    this.life.fail(error, true);
    return error;
  }

  uncork() {
    if (this.corked === 0) return;
    this.corked--;
    if (!this.writing) this.feed();
  }

  end(chunk, encoding, callback) {
    const result = chunk === null || chunk === undefined ? true : this.write(chunk, encoding);
    if (this.corked > 0) {
      this.corked = 1;
      this.stream.uncork();
    }
    let error = typeof result === 'boolean' ? this.#beginToEnd() : result;
    if (!callback) return;
    if (quirks.endReportsEarlierError) error ??= this.life.errored;
    if (error || this.finished) tick(this.stream, 'calls back from end()', () => callback(error));
    else this.endCallbacks.push(callback);
  }

  // Returns the error if it is too late for that.
  #beginToEnd() {
    if (!this.ending && !this.life.errored) {
      this.ending = true;
      this.finishIfDone(true);
      this.ended = true;
      return undefined;
    }
    if (this.finished) return failure('ERR_STREAM_ALREADY_FINISHED', 'end');
    return this.life.destroyed ? failure('ERR_STREAM_DESTROYED', 'end') : undefined;
  }

  get #isDone() {
    const { life } = this;
    const isIdle = this.length === 0 && !this.writing && !this.hasQueue;
    return this.ending && !this.finished && isIdle && life.constructed && !life.hasFailed && !life.closeEmitted;
  }

  finishIfDone(inTick) {
    if (!this.#isDone) return;
    if (!this.#hasBegunFinal) this.#callFinal();
    if (this.owed > 0) return;
    this.owed++;
    const finish = () => (this.#isDone ? this.#finish() : this.owed--);
    if (inTick) tick(this.stream, "emits 'finish'", finish);
    else finish();
  }

  #callFinal() {
    this.#hasBegunFinal = true;
    if (typeof this.stream._final !== 'function') {
      this.stream.emit('prefinish');
      return;
    }
    this.sync = true;
    this.owed++;
    try {
      this.stream._final((error) => this.#afterFinal(error));
    } catch (error) {
      this.#afterFinal(error);
    }
    this.sync = false;
  }

  #afterFinal(error) {
    if (this.#hasEndedFinal) {
      this.life.fail(error ?? failure('ERR_MULTIPLE_CALLBACK'));
      return;
    }
    this.#hasEndedFinal = true;
    this.owed--;
    if (error) {
      for (const callback of this.endCallbacks.splice(0)) callback(error);
      this.life.fail(error, this.sync);
    } else if (this.#isDone) {
      this.stream.emit('prefinish');
      this.owed++;
      tick(this.stream, "emits 'finish'", () => this.#finish());
    }
  }

  #finish() {
    this.owed--;
    this.finished = true;
    for (const callback of this.endCallbacks.splice(0)) callback(...quirks.successArguments);
    this.stream.emit('finish');
    this.life.destroyIfComplete();
  }

  beforeDestroy() {
    if (this.life.destroyed || (!this.hasQueue && this.endCallbacks.length === 0)) return;
    tick(this.stream, 'fails its waiting writes', () => this.failQueue());
  }
}

module.exports = WriteSide;
