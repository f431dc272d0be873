'use strict';
// When each browser's pipeTo reads, writes and ends.

const { LABEL, Pipe } = require('engine/streams/pipe');
const { adopt, later, upon } = require('engine/streams/promises');

class BrowserPipe extends Pipe {
  lastWrite;

  listen(signal, abort) {
    return require('engine/abort').addAbortAlgorithm(signal, abort);
  }

  run() {
    this.checkEnds();
    if (this.isShuttingDown) return;
    upon(this.reader.closed.promise, LABEL, () => this.onReaderClosed(), this.onSourceError);
    upon(this.writer.closed.promise, LABEL, undefined, this.onDestinationError);
    this.pump();
  }

  pump() {
    const room = this.isShuttingDown ? null : this.destination.desiredSize;
    if (room === null) return;
    if (room > 0) this.read();
    else upon(this.writer.ready.promise, LABEL, () => this.pump(), this.onNeverReady);
  }
}

class ChromiumPipe extends BrowserPipe {
  #isReading = false;
  onNeverReady = this.onDestinationError;

  waitFor(results) {
    return results.length === 0 ? upon(adopt(), LABEL) : super.waitFor(results);
  }

  onReaderClosed() {
    if (!this.#isReading) this.onSourceClose();
  }

  #write(chunk) {
    this.#isReading = false;
    if (this.isShuttingDown) return;
    this.lastWrite = this.writer.write(chunk);
    upon(this.lastWrite, LABEL, undefined, this.onDestinationError);
    this.pump();
  }

  read() {
    this.#isReading = true;
    this.reader.read({
      chunk: (chunk) => later(LABEL, () => this.#write(chunk)),
      close: this.onSourceClose,
      error: this.onSourceError,
    });
  }

  concludeAfterWrites(action, failure) {
    const written = this.lastWrite ? upon(this.lastWrite, LABEL, undefined, () => {}) : adopt();
    if (action) this.conclude(() => upon(written, LABEL, action), failure);
    else upon(written, LABEL, () => this.finalize(failure));
  }
}

class FirefoxPipe extends BrowserPipe {
  onNeverReady() {}

  onReaderClosed() {
    this.onSourceClose();
  }

  read() {
    this.reader.read({ chunk: (chunk) => this.#onChunk(chunk), close() {}, error() {} });
  }

  #onChunk(chunk) {
    if (this.isShuttingDown) return;
    this.lastWrite = upon(adopt(), LABEL, () => {
      const written = this.writer.write(chunk);
      this.pump();
      return written;
    });
    upon(this.lastWrite, LABEL, undefined, this.onDestinationError);
  }

  concludeAfterWrites(action, failure) {
    const conclude = () => this.conclude(action, failure);
    if (this.lastWrite) upon(this.lastWrite, LABEL, conclude, conclude);
    else conclude();
  }
}

module.exports = { chromium: ChromiumPipe, firefox: FirefoxPipe };
