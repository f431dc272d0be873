'use strict';
// stream.finished(): calls back once when a stream has ended, failed or closed too early.

const quirks = require('internal/quirks/streams');
const { abortError, failure, kLife, kRead, kWrite, tick } = require('internal/streams/common');
const kinds = require('internal/streams/kinds');

// An option: a stream that has ended already is reported without a tick.
const kAtOnce = Symbol('at once');

class EndWatcher {
  #subscriptions = [];
  #stopAbort;

  constructor(stream, options, callback) {
    const [canRead, canWrite] = [kinds.canRead(stream), kinds.canWrite(stream)];
    Object.assign(this, { stream, callback, reads: options.readable ?? canRead, writes: options.writable ?? canWrite });
    // A stream that closes by itself is done only then, if all its sides are watched.
    this.awaitsClose = kinds.willEmitClose(stream) && canRead === this.reads && canWrite === this.writes;
    this.hasRead = kinds.isReadOut(stream);
    this.hasWritten = kinds.isWrittenOut(stream);
  }

  report = (...args) => {
    const { callback } = this;
    this.callback = undefined;
    this.#stopAbort?.();
    callback?.apply(this.stream, args);
  };

  stop = () => {
    this.callback = undefined;
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
  };

  listen(event, listener, emitter = this.stream) {
    emitter.on(event, listener);
    this.#subscriptions.push(() => emitter.removeListener(event, listener));
  }

  // Like the next, it returns the arguments of the callback.
  #ownError = () => {
    const error = kinds.errorOf(this.stream);
    return error && error !== true ? [error] : [];
  };

  #closingError = () => {
    const { stream } = this;
    const isUnread = this.reads && !this.hasRead && kinds.canRead(stream) && kinds.has(stream, 'pause', 'resume');
    const isEarly =
      (isUnread && !kinds.isReadOut(stream)) || (this.writes && !this.hasWritten && !kinds.isWrittenOut(stream));
    return isEarly && this.#ownError().length === 0 ? [failure('ERR_STREAM_PREMATURE_CLOSE')] : this.#ownError();
  };

  #sideDone(isOtherOpen, isOtherWatched, isOtherDone) {
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && (!isOtherOpen || isOtherWatched)) return;
    if (!isOtherWatched || isOtherDone) this.report();
  }

  subscribe(watchesErrors) {
    const { stream } = this;
    const onClose = () => this.report(...this.#closingError());
    const onFinish = () => {
      this.hasWritten = true;
      this.#sideDone(stream.readable, this.reads, this.hasRead);
    };
    if (kinds.isClientRequest(stream)) {
      if (!this.awaitsClose) this.listen('abort', onClose);
    } else if (this.writes && !stream[kWrite]) {
      for (const event of ['end', 'close']) this.listen(event, () => stream.writable || onFinish());
    }
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') this.listen('aborted', onClose);
    this.listen('end', () => {
      this.hasRead = true;
      this.#sideDone(stream.writable, this.writes, this.hasWritten);
    });
    this.listen('finish', onFinish);
    if (watchesErrors) this.listen('error', (error) => this.report(error));
    this.listen('close', onClose);
  }

  // If no event is to come, returns a function that gives the arguments of the callback.
  verdict() {
    const { stream, awaitsClose } = this;
    if (kinds.isClosed(stream)) return this.#closingError;
    if (stream[kLife]?.errorEmitted) return awaitsClose ? undefined : this.#ownError;
    const [isReadable, isWritable] = [kinds.isReadable(stream), kinds.isWritable(stream)];
    const owesCallbacks = quirks.finishedAwaitsCallbacks && stream[kWrite]?.owed > 0;
    const isOver =
      (!this.reads && (!awaitsClose || isReadable) && (this.hasWritten || isWritable === false) && !owesCallbacks) ||
      (!this.writes && (!awaitsClose || isWritable) && (this.hasRead || isReadable === false)) ||
      (stream[kRead] && stream.req && stream.aborted);
    return isOver ? this.#ownError : undefined;
  }

  reportSoon(verdict) {
    tick(this.stream, 'has finished already', () => this.report(...verdict()));
  }

  watchSignal(signal) {
    const abort = () => {
      const { callback } = this;
      this.stop();
      callback?.call(this.stream, abortError(signal));
    };
    if (signal.aborted) tick('finished()', 'is aborted', abort);
    else this.#stopAbort = require('internal/streams/abort').onAbort(signal, abort);
  }
}

// Returns a function that removes the listeners.
function watchEnd(stream, options, callback) {
  if (kinds.isWebSide(stream)) return require('internal/web-streams/stages').watchEnd(stream, options, callback);
  const watcher = new EndWatcher(stream, options, callback);
  const { signal } = options;
  const verdict = watcher.verdict();
  if (quirks.finishedDecidesAtOnce && (verdict || signal?.aborted)) {
    const args = verdict ? verdict() : [abortError(signal)];
    if (verdict && options.error !== false) watcher.listen('error', () => {});
    if (options[kAtOnce]) watcher.report(...args);
    else watcher.reportSoon(() => args);
    return watcher.stop;
  }
  watcher.subscribe(options.error !== false);
  if (verdict) watcher.reportSoon(verdict);
  if (signal && !kinds.isClosed(stream)) watcher.watchSignal(signal);
  return watcher.stop;
}

function finished(stream, ...args) {
  const { validateAbortSignal, validateFunction, validateObject } = require('internal/validate');
  const [options, callback] = args.length === 1 ? [{}, args[0]] : [args[0] ?? {}, args[1]];
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  kinds.checkStream(stream);
  return watchEnd(
    stream,
    options,
    quirks.finishedKeepsContext ? require('async_hooks').AsyncResource.bind(callback) : callback,
  );
}

module.exports = { finished, kAtOnce, watchEnd };
