'use strict';
// The upper half of a read side: whether it flows, which follows from pause(), resume() and its listeners.

const quirks = require('internal/quirks/streams');
const { tick } = require('internal/streams/common');
const ReadBuffer = require('internal/streams/read-buffer');

class ReadSide extends ReadBuffer {
  pipes = [];
  keepsBlockerList = false;
  // The last of pause() and resume() that was called, or null.
  isPaused = null;
  // A listener for 'readable' keeps the stream from flowing.
  isPulled = false;
  isResuming = false;
  #sawDataListener = false;

  get hasDataListeners() {
    return quirks.tracksDataListeners ? this.#sawDataListener : this.stream.listenerCount('data') > 0;
  }

  get #ignoresFlowControl() {
    return quirks.destroyedIgnoresFlowControl && this.life.destroyed;
  }

  pause() {
    if (this.#ignoresFlowControl) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit('pause');
    }
    this.isPaused = true;
  }

  resume() {
    if (this.#ignoresFlowControl) return;
    this.isPaused = false;
    if (this.flowing) return;
    this.flowing = !this.isPulled;
    if (this.isResuming) return;
    this.isResuming = true;
    const { stream } = this;
    tick(stream, 'starts to flow', () => {
      if (!this.reading) stream.read(0);
      this.isResuming = false;
      stream.emit('resume');
      this.flow();
      if (this.flowing && !this.reading) stream.read(0);
    });
  }

  listenerAdded(event) {
    if (event === 'data') {
      this.#sawDataListener = true;
      this.isPulled = this.stream.listenerCount('readable') > 0 || (quirks.tracksDataListeners && this.isPulled);
      if (this.flowing !== false) this.stream.resume();
    } else if (event === 'readable' && !this.endEmitted && !this.isPulled) {
      this.#startPulling();
    }
  }

  #startPulling() {
    this.isPulled = this.needReadable = true;
    this.flowing = this.isAnnounced = false;
    if (this.length > 0 || this.isEndUnannounced) this.announce();
    if (this.length > 0) return;
    this.isEndUnannounced = false;
    if (!this.reading) tick(this.stream, 'starts to read', () => this.stream.read(0));
  }

  listenerRemoved(event) {
    if (event === 'readable') this.reviewMode();
    else if (event === 'data' && this.stream.listenerCount('data') === 0) this.#sawDataListener = false;
  }

  reviewMode() {
    tick(this.stream, 'reviews its listeners', () => {
      this.isPulled = this.stream.listenerCount('readable') > 0;
      if (this.isResuming && this.isPaused === false) this.flowing = true;
      else if (this.hasDataListeners) this.stream.resume();
      else if (!this.isPulled) this.flowing = null;
    });
  }

  decodeAs(encoding) {
    this.decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const held = this.chunks.takeAll().map((chunk) => this.decoder.write(chunk));
    if (this.ended && quirks.lateEncodingFlushes) held.push(this.decoder.end());
    if (held.join('') !== '') this.chunks.add(held.join(''));
  }
}

module.exports = ReadSide;
