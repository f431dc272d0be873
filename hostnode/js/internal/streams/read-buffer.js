'use strict';
// The lower half of a read side: what push() puts in and read() takes out, and when the source is asked for more.

const quirks = require('internal/quirks/streams');
const Chunks = require('internal/streams/chunks');
const { asBuffer, badChunk, failure, tick } = require('internal/streams/common');

const MOST_AT_ONCE = 2 ** 30;

class ReadBuffer {
  enabled = true;
  // ended says that null was pushed; reading, that _read has yet to push; sync, that a push must not emit by itself.
  ended = false;
  endEmitted = false;
  reading = false;
  sync = true;
  flowing = null;
  // needReadable says that the consumer waits, and isAnnounced that it has been told or is about to be.
  needReadable = false;
  isAnnounced = false;
  isEndUnannounced = false;
  didRead = false;
  decoder = null;
  encoding = null;
  // The destinations of pipes that must drain before the flow resumes.
  blockers = new Set();
  readsAhead = false;
  #isEndScheduled = false;

  constructor(life, options) {
    Object.assign(this, options, { life, stream: life.stream, chunks: new Chunks(options.objectMode) });
  }

  revive() {
    this.reading = this.ended = this.endEmitted = false;
  }

  get length() {
    return this.chunks.length;
  }

  get #hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  start() {
    if (this.needReadable) this.#readAhead();
  }

  // Returns text that is in the stream's encoding already, or else bytes, or undefined for a bad chunk.
  #normalise(chunk, encoding, atFront) {
    if (typeof chunk !== 'string') return chunk === undefined ? '' : asBuffer(chunk);
    if ((encoding || this.defaultEncoding) === this.encoding) return chunk;
    const bytes = require('buffer').Buffer.from(chunk, encoding || this.defaultEncoding);
    return atFront && this.encoding ? bytes.toString(this.encoding) : bytes;
  }

  #reject(error) {
    this.life.fail(error);
    return !quirks.takesAnyView && this.#hasRoom;
  }

  add(given, encoding, atFront) {
    if (given === null) {
      this.#end();
      return false;
    }
    let chunk = this.objectMode ? given : this.#normalise(given, encoding, atFront);
    if (!this.objectMode && chunk === undefined) return this.#reject(badChunk(given));
    if (this.objectMode || chunk.length > 0) {
      if (atFront ? this.endEmitted : this.ended) {
        return this.#reject(failure(atFront ? 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT' : 'ERR_STREAM_PUSH_AFTER_EOF'));
      }
      if (this.life.hasFailed) return false;
      if (this.decoder && !atFront && (this.objectMode ? !encoding : typeof chunk !== 'string')) {
        chunk = this.decoder.write(chunk);
      }
    }
    if (!atFront) this.reading = false;
    const isEmpty = !this.objectMode && chunk.length === 0;
    if (!isEmpty) this.#accept(chunk, atFront);
    if (!isEmpty || !atFront) this.#readAhead();
    return this.#hasRoom;
  }

  #accept(chunk, atFront) {
    if (this.flowing && !this.sync && this.length === 0 && this.hasDataListeners) {
      this.blockers.clear();
      this.#emitData(chunk);
      return;
    }
    this.chunks.add(chunk, atFront);
    if (this.needReadable) this.announce();
  }

  #emitData(chunk) {
    this.didRead = true;
    this.stream.emit('data', chunk);
  }

  #end() {
    this.reading = false;
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) this.chunks.add(rest);
    this.ended = true;
    if (!this.sync) {
      [this.needReadable, this.isAnnounced] = [false, true];
      this.#emitReadable();
    } else if (
      !quirks.unwatchedEndIsSilent ||
      this.flowing ||
      this.needReadable ||
      this.stream.listenerCount('readable') > 0
    ) {
      this.announce();
    } else {
      this.isEndUnannounced = true;
    }
  }

  announce() {
    this.needReadable = false;
    if (this.isAnnounced) return;
    this.isAnnounced = true;
    tick(this.stream, "emits 'readable'", () => this.#emitReadable());
  }

  #emitReadable() {
    if (!this.life.hasFailed && (this.length > 0 || this.ended)) {
      this.stream.emit('readable');
      this.isAnnounced = false;
    }
    this.#renewDemand(!this.flowing && !this.ended);
    this.flow();
  }

  #renewDemand(isWaiting) {
    if (isWaiting && this.length <= this.highWaterMark) this.needReadable = true;
    else if (quirks.emptyReadClearsDemand) this.needReadable = false;
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  #readAhead() {
    if (this.readsAhead || !this.life.constructed || (this.reading && !quirks.readsAheadDuringRead)) return;
    this.readsAhead = true;
    const wantsMore = () => this.length < this.highWaterMark || (this.flowing && this.length === 0);
    tick(this.stream, 'fills its buffer', () => {
      for (let before; before !== this.length && !this.reading && !this.ended && wantsMore();) {
        before = this.length;
        this.stream.read(0);
      }
      this.readsAhead = false;
    });
  }

  // How much a read would return now. NaN asks for no particular size.
  #available(size) {
    const { length } = this;
    if (size <= 0 || (length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (!Number.isNaN(size)) return size <= length || this.ended ? Math.min(size, length) : 0;
    const takesOne = this.flowing || (quirks.readTakesOneChunk && !this.decoder);
    return takesOne && length > 0 ? this.chunks.first.length : length;
  }

  #askSource() {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.sync = false;
  }

  read(size) {
    if (size > this.highWaterMark) {
      if (size > MOST_AT_ONCE) throw require('internal/errors').outOfRange('size', '<= 1GiB', size);
      this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    }
    if (size !== 0) this.isAnnounced = this.isEndUnannounced = false;
    const isFull = this.length >= Math.max(this.highWaterMark, 1);
    if (size === 0 && this.needReadable && (isFull || (this.ended && this.length > 0))) {
      this.announce();
      return null;
    }
    let amount = this.#available(size);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#scheduleEnd();
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (runsLow && !this.reading && !this.ended && !this.life.hasFailed && this.life.constructed) {
      this.#askSource();
      if (!this.reading) amount = this.#available(size);
    }
    return this.#handOut(this.length > 0 ? amount : 0, size);
  }

  #handOut(amount, asked) {
    const chunk = amount > 0 ? this.chunks.take(amount, this.decoder !== null) : null;
    if (amount > 0) this.blockers.clear();
    else this.#renewDemand(true);
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && amount !== asked) this.#scheduleEnd();
    if (amount > 0 && !this.life.errorEmitted && !this.life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  #scheduleEnd() {
    if (this.endEmitted || this.#isEndScheduled) return;
    this.#isEndScheduled = quirks.schedulesEndOnce;
    const { life, stream } = this;
    tick(stream, "emits 'end'", () => {
      this.#isEndScheduled = false;
      if (life.errored || life.closeEmitted || this.endEmitted || this.length > 0) return;
      this.endEmitted = true;
      stream.emit('end');
      if (!stream.writable || stream.allowHalfOpen !== false) life.destroyIfComplete();
      else tick(stream, 'ends its writable side', () => stream.writable && stream.end());
    });
  }
}

module.exports = ReadBuffer;
