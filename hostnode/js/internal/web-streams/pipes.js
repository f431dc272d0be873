'use strict';
// When Node's pipeTo reads, writes and ends.

const { refuse } = require('engine/runtime');
const { LABEL, Pipe } = require('engine/streams/pipe');
const { Deferred, adopt, later, markHandled, rejected, upon, waitForAll } = require('engine/streams/promises');
const { domException } = require('engine/web-interface');
const quirks = require('internal/quirks/web-streams');

const hop = (promise) => upon(promise, LABEL);

class NodePipe extends Pipe {
  listen(signal, abort) {
    return require('internal/streams/abort').onAbort(signal, abort);
  }

  abortReason({ reason }) {
    const isNodes = reason instanceof require('internal/errors').AbortError;
    return isNodes ? domException(reason.message, 'AbortError') : reason;
  }

  performAll(actions) {
    const results = actions.map((action) => hop(action() ?? adopt()));
    return hop(waitForAll(results, LABEL));
  }

  run() {
    const { source, destination, reader, writer } = this;
    this.pump();
    if (source.state === 'errored') this.onSourceError(source.storedError);
    else upon(reader.closed.promise, LABEL, undefined, this.onSourceError);
    if (destination.state === 'errored') this.onDestinationError(destination.storedError);
    else upon(writer.closed.promise, LABEL, undefined, this.onDestinationError);
    if (source.state !== 'closed') upon(reader.closed.promise, LABEL, this.onSourceClose, () => {});
    this.checkEnds();
  }

  get hasBatch() {
    const { state, controller } = this.source;
    return quirks.pipeTakesBatches && state === 'readable' && !controller.isBytes && controller.queue.length > 0;
  }

  // Moves the chunks that are queued, while there is room. Returns whether the pipe has more to do.
  moveBatch() {
    const { source, destination } = this;
    do {
      if (this.isShuttingDown) return false;
      this.write(source.controller.take());
    } while (source.controller.queue.length > 0 && destination.takesWrites && !destination.hasBackpressure);
    source.controller.pullIfNeeded();
    return source.state !== 'closed';
  }

  writeLater(chunk, next) {
    later(LABEL, () => {
      if (this.writer.stream === undefined) refuse('a pipe that ends with a chunk on its way, which crashes Node');
      this.write(chunk);
      next();
    });
  }

  concludeAfterWrites(action, failure) {
    const onWritten = () => this.conclude(action, failure);
    upon(this.written(), LABEL, onWritten, (error) => this.finalize([error]));
  }
}

// Up to Node 24, a loop awaits each step.
class LoopPipe extends NodePipe {
  #lastWrite = adopt();

  write(chunk) {
    this.#lastWrite = markHandled(this.writer.write(chunk));
  }

  // A chunk may be written during the wait.
  async written() {
    const awaited = this.#lastWrite;
    await awaited;
    if (this.#lastWrite !== awaited) await this.written();
  }

  pump() {
    const goOn = (hasMore) => void (hasMore && this.pump());
    upon(this.#step(), LABEL, goOn, () => {});
  }

  async #step() {
    if (this.isShuttingDown) return false;
    if (!quirks.pipeTakesBatches || this.destination.hasBackpressure) await this.writer.ready.promise;
    if (quirks.pipeTakesBatches ? this.isShuttingDown : this.reader.stream === undefined) return false;
    return this.hasBatch ? this.moveBatch() : this.#moveChunk();
  }

  #moveChunk() {
    const moved = new Deferred();
    const goOn = () => moved.resolve(true);
    this.reader.read({
      chunk: (chunk) => (quirks.pipeTakesBatches ? this.writeLater(chunk, goOn) : goOn(this.write(chunk))),
      close: () => moved.resolve(false),
      error: () => moved.resolve(false),
    });
    return moved.promise;
  }
}

// From Node 26, the destination calls back when it has room, and the writes have no promises.
class PumpPipe extends NodePipe {
  #unwritten = 0;
  #failure;
  #waiter;
  #request = {
    resolve: () => --this.#unwritten === 0 && this.#wake(),
    reject: (error) => {
      this.#unwritten--;
      this.#failure = [error];
      this.#wake();
    },
  };

  #wake() {
    if (this.#failure) this.#waiter?.reject(this.#failure[0]);
    else this.#waiter?.resolve();
  }

  write(chunk) {
    this.#unwritten++;
    const refusal = this.writer.offer(chunk, this.#request);
    if (refusal === undefined) return;
    this.#unwritten--;
    this.#failure = refusal;
  }

  written() {
    if (this.#unwritten === 0) return this.#failure ? rejected(this.#failure[0]) : adopt();
    this.#waiter = new Deferred();
    return this.#waiter.promise;
  }

  pump() {
    const again = () => this.pump();
    if (this.isShuttingDown) return;
    const movesBatch = this.hasBatch && !this.destination.hasBackpressure;
    if (movesBatch && !this.moveBatch()) return;
    if (this.destination.hasBackpressure) this.writer.onReady = again;
    else if (movesBatch) later(LABEL, again);
    else this.reader.read({ chunk: (chunk) => this.writeLater(chunk, again), close() {}, error() {} });
  }
}

module.exports = { loop: LoopPipe, pump: PumpPipe };
