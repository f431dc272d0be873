'use strict';
// Runs an operation in one of its three forms: 'sync', 'callback' or 'promise'.
//
// An operation is a function of a Call and the snippet's arguments. It checks those, and returns its work: a generator
// function that yields before each request to the pool. The work may be taken back and begun again, so it runs no code
// of the snippet's and changes nothing but files and the Call.

const native = require('native/fs');
const pool = require('native/pool');

const errors = () => require('internal/fs/errors');

const isFailure = (thrown) => Object.prototype.isPrototypeOf.call(native.failurePrototype, thrown);

// What a unit of each kind of work typically takes, with the file in the kernel's cache.
const UNIT_MS = { byte: 0.8e-6, listing: 0.0006, removal: 0.02 };
// The cost of a request covers less work than this.
const LEAST_POOL_WORK_MS = 0.1;

// The values of uv.Sequel. The work yields SAME_REQUEST before a system call that needs no request of its own.
const [NEXT_REQUEST, SAME_REQUEST] = [-1, -2];

// The work of an operation that is one system call.
const oneCall = (make) =>
  function* work() {
    yield;
    return make();
  };

class Call {
  #work;
  #firstRoute;
  // The running work, until it ends.
  #steps;
  #begun = 0;
  #failure;
  #abort;
  #operation;
  #isAhead = false;
  // How many requests will have ended when the pool next calls back.
  #submitted = 0;

  constructor(name, form) {
    this.name = name;
    this.form = form;
    this.requests = 0;
    // How many requests follow the work and change nothing that can be seen, such as closing a file.
    this.idleRequests = 0;
    this.workMs = 0;
    // The row of quirks.microtasks that applies.
    this.route = 'plain';
    this.failed = false;
    this.outcome = undefined;
    // Functions that turn the result of the work into the outcome, once the operation has ended.
    this.conversions = [];
    // With no request to wait for, a callback runs in a tick unless this is set.
    this.answersAtOnce = false;
    // The snippet's own buffers that the work writes to a file.
    this.lent = [];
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
    this.answersAtOnce = true;
    this.fail(errors().aborted(signal));
    return true;
  }

  // The signal is looked at after each of the first requests that `after` counts. If it has fired, the work is cut short.
  watch(signal, after) {
    if (signal) this.#abort = { signal, after };
  }

  // An operation that needs no work returns none.
  start(operation, args) {
    this.#work = operation(this, ...args);
    if (this.#work === undefined) return;
    this.#firstRoute = this.route;
    if (this.form === 'sync') return this.#runNow();
    this.#operation = native.start(
      this.name,
      (left) => this.#rewind(left),
      () => this.#step(),
    );
    for (const bytes of this.lent) native.lend(this.#operation, bytes);
    this.#isAhead = !native.isLoose;
    if (this.#isAhead) native.perform(this.#operation, () => this.#redo(Infinity));
    else this.#redo(0);
  }

  #runNow() {
    this.#redo(0);
    for (let isFirst = true; this.#steps; isFirst = false) {
      native.beforeSyncCall(isFirst);
      this.#advance();
    }
  }

  // Begins the work again, and does that of some requests.
  #redo(requests) {
    if (this.#isAhead) native.takeBack(this.#operation);
    this.route = this.#firstRoute;
    this.#begun = this.idleRequests = this.workMs = 0;
    this.#failure = this.#abort = this.outcome = undefined;
    this.failed = false;
    this.#steps = this.#work();
    while (this.#steps && this.#begun <= requests) this.#advance();
  }

  // Makes the next system call, and returns what follows it.
  #advance() {
    try {
      const { done, value = done ? undefined : NEXT_REQUEST } = this.#steps.next();
      if (!done) {
        if (value === NEXT_REQUEST) this.#begun++;
        return value;
      }
      if (!this.failed) this.outcome = value;
    } catch (thrown) {
      if (isFailure(thrown)) this.#failure = thrown;
      this.fail(thrown);
    }
    this.#steps = undefined;
    this.requests = this.#begun + this.idleRequests;
    return this.idleRequests;
  }

  // Takes back what was done ahead for the requests that are left in the pool. Returns whether those have work to do.
  #rewind(left) {
    const ended = this.#submitted - left;
    if (this.#isAhead && ended < this.#begun) this.#redo(ended);
    this.#isAhead = false;
    return left > 0 && this.#steps !== undefined;
  }

  // Is #advance for the pool, which must call back where the signal is looked at.
  #step() {
    const sequel = this.#advance();
    const ended = this.#steps ? this.#begun - 1 : this.#begun;
    const looks = sequel !== SAME_REQUEST && this.#abort?.after.includes(ended);
    this.#submitted = looks ? ended : this.requests;
    return looks ? 0 : sequel;
  }

  #cutShort(ended) {
    const { signal } = this.#abort;
    if (this.#isAhead) native.perform(this.#operation, () => this.#redo(ended));
    this.#isAhead = false;
    if (this.failed) return;
    if (this.#steps || ended < this.requests) this.requests = ended + 1;
    this.#steps?.return();
    this.#steps = undefined;
    this.fail(errors().aborted(signal));
  }

  get needsPool() {
    return this.#steps !== undefined || this.#submitted < this.requests;
  }

  // Calls done in the poll phase, once the outcome is known.
  submit(done) {
    const goOn = () => this.#goOn(done);
    if (native.isLoose && this.#steps) return native.offer(this.#operation, this.name, () => this.workMs, goOn);
    const ended = this.#submitted;
    const checkpoint = this.#abort?.after.find((count) => count > ended);
    const isLast = checkpoint === undefined || checkpoint >= this.requests;
    const label = `${this.name} ${isLast ? { callback: 'callback', promise: 'completes' }[this.form] : 'goes on'}`;
    const workMs = isLast && this.workMs >= LEAST_POOL_WORK_MS ? this.workMs : 0;
    this.#submitted = Math.max(isLast ? this.requests : checkpoint, ended + 1);
    return native.submit(this.#operation, label, this.#submitted - ended, workMs, this.#steps !== undefined, goOn);
  }

  #goOn(done) {
    if (this.#abort?.after.includes(this.#submitted) && this.#abort.signal.aborted) this.#cutShort(this.#submitted);
    if (this.needsPool) return this.submit(done);
    this.finish();
    return done();
  }

  finish() {
    const operation = this.#operation;
    if (operation) {
      if (native.isDataChanged(operation) && this.#isAhead) native.perform(operation, () => this.#redo(Infinity));
      native.end(operation);
    }
    if (this.#failure) this.outcome = errors().systemError(this.#failure, this);
    if (!this.failed) for (const convert of this.conversions) this.outcome = convert(this.outcome);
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
  if (call.needsPool) return call.submit(done);
  call.finish();
  if (call.answersAtOnce) done();
  else require('internal/scheduling').nextTick(done);
}

function errorFirst({ failed, outcome }) {
  if (failed) return [outcome];
  return outcome === undefined ? [null] : [null, outcome];
}

module.exports = { Call, SAME_REQUEST, isFailure, oneCall, runSync, runWithCallback };
