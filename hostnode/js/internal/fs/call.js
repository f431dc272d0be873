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

// What a unit of each kind of work typically takes, with the file in the kernel's cache.
const UNIT_MS = { byte: 0.8e-6, listing: 0.0006, removal: 0.02 };
// The cost of a request covers less work than this.
const LEAST_POOL_WORK_MS = 0.1;

class Call {
  constructor(name, form) {
    this.name = name;
    this.form = form;
    this.requests = 1;
    this.workMs = 0;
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

  // Adds work whose time grows with its size.
  charge(kind, units) {
    this.workMs += UNIT_MS[kind] * units;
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
    const workMs = isLast && this.workMs >= LEAST_POOL_WORK_MS ? this.workMs : 0;
    pool.submit(label, (isLast ? this.requests : checkpoint) - made, workMs, () => {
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
  pool.work(call.workMs);
  if (call.failed) throw call.outcome;
  return call.outcome;
}

// `answer` makes the callback's arguments.
function runWithCallback(name, operation, args, callback, answer = errorFirst) {
  const call = new Call(name, 'callback');
  call.start(operation, args);
  const done = () => callback(...answer(call));
  if (call.requests === 0) pool.work(call.workMs);
  if (call.requests > 0) call.submit(done);
  else if (call.answersAtOnce) done();
  else require('internal/scheduling').nextTick(done);
}

function errorFirst({ failed, outcome }) {
  if (failed) return [outcome];
  return outcome === undefined ? [null] : [null, outcome];
}

module.exports = { Call, isFailure, runSync, runWithCallback };
