'use strict';
// What the two sides of a stream share: construction, failure and destruction.

const { combineErrors, failure, kRead, kWrite, tick } = require('internal/streams/common');

class Lifecycle {
  constructed = true;
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;
  // A destruction that waits for _construct.
  #postponed;

  constructor(stream, options) {
    this.stream = stream;
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
  }

  get hasFailed() {
    return this.destroyed || this.errored !== null;
  }

  note(error) {
    if (error) this.errored ??= error;
  }

  construct() {
    const { stream } = this;
    if (typeof stream._construct !== 'function' || !this.constructed) return;
    this.constructed = false;
    const done = (error) => tick(stream, 'is constructed', () => this.#afterConstruct(error));
    tick(stream, 'calls construct()', () => {
      try {
        stream._construct(done);
      } catch (error) {
        done(error);
      }
    });
  }

  #afterConstruct(error) {
    if (this.constructed) return this.fail(error ?? failure('ERR_MULTIPLE_CALLBACK'));
    this.constructed = true;
    if (this.destroyed) return this.#postponed?.(error);
    if (error) return this.fail(error, true);
    this.stream[kRead]?.start();
    return this.stream[kWrite]?.start();
  }

  destroy(error, callback) {
    if (this.destroyed) {
      if (typeof callback === 'function') callback();
      return;
    }
    this.note(error);
    this.destroyed = true;
    if (this.constructed) this.#release(error, callback);
    else this.#postponed = (earlier) => this.#release(combineErrors(earlier, error), callback);
  }

  #release(cause, callback) {
    let isDone = false;
    const done = (error) => {
      if (isDone) return;
      isDone = this.closed = true;
      this.note(error);
      if (typeof callback === 'function') callback(error);
      const events = [error && "'error'", this.emitClose && "'close'"].filter(Boolean).join(' and ');
      tick(this.stream, events ? `emits ${events}` : 'is destroyed', () => {
        if (error) this.#emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.stream.emit('close');
      });
    };
    try {
      this.stream._destroy(cause || null, done);
    } catch (error) {
      done(error);
    }
  }

  #emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }

  // Without autoDestroy the stream only emits the error: at once, unless the snippet's own call is still running.
  fail(error, isInsideCall = false) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.stream.destroy(error);
    } else if (error) {
      this.note(error);
      if (isInsideCall) tick(this.stream, "emits 'error'", () => this.#emitError(error));
      else this.#emitError(error);
    }
  }

  // Makes a destroyed stream usable again.
  revive() {
    Object.assign(this, { destroyed: false, errored: null, errorEmitted: false, closed: false, closeEmitted: false });
    this.stream[kRead]?.revive();
    this.stream[kWrite]?.revive();
  }

  destroyIfComplete() {
    const { [kRead]: reader, [kWrite]: writer } = this.stream;
    const hasRead = !reader || reader.endEmitted || !reader.enabled;
    const hasWritten = !writer || writer.finished || !writer.enabled;
    if (this.autoDestroy && hasRead && hasWritten) this.stream.destroy();
  }
}

module.exports = Lifecycle;
