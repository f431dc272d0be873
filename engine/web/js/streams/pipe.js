'use strict';
// What all runtimes agree on in pipeTo. https://streams.spec.whatwg.org/#readable-stream-pipe-to
//
// The standard leaves the timing open, so each host extends this class with:
// - run(), which moves the chunks and watches both ends;
// - concludeAfterWrites(action, failure), which calls `conclude` once the chunks that were read are written;
// - listen(signal, abort), which returns a function that stops listening.

const { Deferred, upon, waitForAll } = require('engine/streams/promises');
const { ReaderState } = require('engine/streams/readable-state');
const { WriterState } = require('engine/streams/writable-state');

const LABEL = 'pipeTo goes on';

// A failure is [error], since an error may be undefined.
class Pipe {
  isShuttingDown = false;
  #options;
  #done = new Deferred();
  #stopListening;

  constructor(source, destination, options) {
    this.source = source;
    this.destination = destination;
    this.reader = new ReaderState(source);
    this.writer = new WriterState(destination);
    this.#options = options;
    source.isDisturbed = true;
  }

  start() {
    const { signal } = this.#options;
    const abort = () => this.#onAbort(this.abortReason(signal));
    if (signal?.aborted) abort();
    else {
      this.#stopListening = signal && this.listen(signal, abort);
      this.run();
    }
    return this.#done.promise;
  }

  abortReason(signal) {
    return signal.reason;
  }

  // Each action returns a promise, or undefined if it has nothing to do.
  performAll(actions) {
    return this.waitFor(actions.map((action) => action()).filter(Boolean));
  }

  waitFor(results) {
    return waitForAll(results, LABEL);
  }

  #onAbort(reason) {
    const { source, destination } = this;
    const abort = () => (destination.state === 'writable' ? destination.abort(reason) : undefined);
    const cancel = () => (source.state === 'readable' ? source.cancel(reason) : undefined);
    const actions = [!this.#options.preventAbort && abort, !this.#options.preventCancel && cancel].filter(Boolean);
    this.#shutDown(() => this.performAll(actions), [reason]);
  }

  onSourceError = (error) => {
    this.#shutDown(!this.#options.preventAbort && (() => this.destination.abort(error)), [error]);
  };

  onDestinationError = (error) => {
    this.#shutDown(!this.#options.preventCancel && (() => this.source.cancel(error)), [error]);
  };

  onSourceClose = () => {
    this.#shutDown(!this.#options.preventClose && (() => this.writer.closeWithErrorPropagation()));
  };

  // Shuts down if an end is over already, in the standard's order.
  checkEnds() {
    const { source, destination } = this;
    if (source.state === 'errored') this.onSourceError(source.storedError);
    else if (destination.state === 'errored') this.onDestinationError(destination.storedError);
    else if (source.state === 'closed') this.onSourceClose();
    else if (destination.isClosing || destination.state === 'closed') {
      this.onDestinationError(require('host/stream-errors')('pipeToClosed'));
    }
  }

  #shutDown(action, failure = undefined) {
    if (this.isShuttingDown) return;
    this.isShuttingDown = true;
    if (this.destination.takesWrites) this.concludeAfterWrites(action, failure);
    else this.conclude(action, failure);
  }

  conclude(action, failure) {
    const onDone = () => this.finalize(failure);
    if (action) upon(action(), LABEL, onDone, (error) => this.finalize([error]));
    else onDone();
  }

  finalize(failure) {
    this.writer.release();
    this.reader.release();
    this.#stopListening?.();
    if (failure) this.#done.reject(failure[0]);
    else this.#done.resolve();
  }
}

module.exports = { LABEL, Pipe };
