'use strict';
// Runs an operation in one of its three forms: 'sync', 'callback' or 'promise'.
//
// An operation is a function of a Call and the snippet's arguments. It does the work of its first pool request
// at once, because the pool starts on that while the snippet goes on, and returns the result. If it takes more
// requests, it leaves their work to Call.andThen.

const { endOperation, enterPool, failurePrototype, leavePool, startOperation } = require('native/fs');
const pool = require('native/pool');

const errors = () => require('internal/fs/errors');

const isFailure = (thrown) => Object.prototype.isPrototypeOf.call(failurePrototype, thrown);

class Call {
  constructor(name, form) {
    this.name = name;
    this.form = form;
    this.requests = 1;
    // The row of quirks.microtasks that applies.
    this.route = 'plain';
    this.rest = undefined;
    this.failed = false;
    this.outcome = undefined;
    // With no request to wait for, a callback runs in a tick unless this is set.
    this.answersAtOnce = false;
    this.abort = undefined;
    // What the call touches, to tell whether it races with another.
    this.footprint = startOperation(form === 'sync' ? `${name}Sync` : name, form === 'sync');
  }

  andThen(requests, rest) {
    this.requests = requests;
    this.rest = rest;
  }

  // Fails as a system call does, not as a bad argument does.
  fail(error) {
    this.failed = true;
    this.outcome = error;
  }

  failIfAborted(signal) {
    if (!signal?.aborted) return false;
    this.requests = 0;
    this.answersAtOnce = true;
    this.fail(errors().aborted(signal));
    return true;
  }

  // The signal is looked at after each of the first requests that `after` counts. If it has fired, `cleanUp`
  // replaces the rest of the work.
  watch(signal, after, cleanUp) {
    if (signal) this.abort = { signal, after, cleanUp };
  }

  attempt(work) {
    try {
      const result = work();
      if (!this.failed) this.outcome = result;
    } catch (thrown) {
      if (!isFailure(thrown)) throw thrown;
      this.fail(errors().systemError(thrown, this));
    }
  }

  start(operation, args) {
    this.attempt(() => operation(this, ...args));
  }

  finish() {
    if (this.rest && !this.failed) this.attempt(this.rest);
    endOperation(this.footprint);
  }

  // Calls done in the poll phase, once the outcome is known.
  submit(done, made = 0) {
    const checkpoint = this.abort?.after.find((count) => count > made);
    const isLast = checkpoint === undefined || checkpoint >= this.requests;
    const label = `${this.name} ${isLast ? { callback: 'callback', promise: 'completes' }[this.form] : 'goes on'}`;
    enterPool(this.footprint);
    pool.submit({ label, requests: (isLast ? this.requests : checkpoint) - made }, () => {
      leavePool(this.footprint);
      if (checkpoint !== undefined && this.abort.signal.aborted && !this.failed) {
        this.abort.cleanUp();
        this.fail(errors().aborted(this.abort.signal));
        this.requests = checkpoint + 1;
      }
      if (!isLast) return this.submit(done, checkpoint);
      this.finish();
      return done();
    });
  }
}

function runSync(name, operation, args) {
  const call = new Call(name, 'sync');
  pool.block(0);
  call.start(operation, args);
  call.finish();
  if (call.failed) throw call.outcome;
  return call.outcome;
}

// `answer` makes the callback's arguments.
function runWithCallback(name, operation, args, callback, answer = errorFirst) {
  const call = new Call(name, 'callback');
  call.start(operation, args);
  const done = () => callback(...answer(call));
  if (call.requests > 0) call.submit(done);
  else if (call.answersAtOnce) done();
  else require('internal/scheduling').nextTick(done);
}

function errorFirst({ failed, outcome }) {
  if (failed) return [outcome];
  return outcome === undefined ? [null] : [null, outcome];
}

module.exports = { Call, isFailure, runSync, runWithCallback };
