'use strict';
// A test, from its declaration to its result. Each await here is one that Node has too.

const { AsyncLocalStorage } = require('async_hooks');
const { Promise, promiseState, refuse, then } = require('engine/runtime');
const { clearTimeout, queueMicrotask, setTimeout } = require('internal/scheduling');
const { TestContext } = require('internal/test/context');
const { whenFirst } = require('internal/test/pace');
const selection = require('internal/test/selection');
const { validateAbortSignal, validateInteger, validateNumber } = require('internal/validate');
const native = require('native/tests');

const running = new AsyncLocalStorage();
const nothing = () => {};
const isSet = (option) => option !== undefined && option !== false;

function failure(message, cause) {
  return Object.assign(new Error(message, cause && { cause }), { code: 'ERR_TEST_FAILURE' });
}

function once(fn) {
  let result;
  return (...args) => (result ??= [fn(...args)])[0];
}

function readConcurrency(concurrency, parent) {
  if (typeof concurrency === 'boolean') return concurrency ? Infinity : 1;
  if (concurrency === undefined || concurrency === null) return parent?.concurrency ?? 1;
  validateInteger(concurrency, 'options.concurrency', 1);
  return concurrency;
}

class Test {
  children = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  hasStarted = false;
  hasEnded = false;
  isFinished = false;
  hasFailed = false;
  error = null;
  // It settles once every child that has been started so far has ended, and does not wait again for later ones.
  childrenEnded = null;
  plan = null;
  mock = null;
  #unfinished = new Set();
  #waiting = [];
  #active = 0;
  #ownAfterEach = 0;
  #controller;
  #isAborted = false;
  #onAbort = nothing;

  constructor({ name, fn, origin, only, skip, todo, timeout, signal, plan, concurrency, expectFailure }, parent) {
    if (isSet(expectFailure) && typeof expectFailure !== 'boolean' && typeof expectFailure !== 'string') {
      refuse('expectFailure with something to match');
    }
    if (timeout !== undefined && timeout !== null && timeout !== Infinity) {
      validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
    }
    validateAbortSignal(signal, 'options.signal');
    const body = typeof fn === 'function' ? fn : nothing;
    this.name = typeof name === 'string' && name !== '' ? name : (body !== nothing && body.name) || '<anonymous>';
    this.fullName = parent?.parent ? `${parent.fullName} > ${this.name}` : this.name;
    Object.assign(this, { parent, origin, only, outerSignal: signal, plannedCount: plan, root: parent?.root ?? this });
    this.fn = skip || only === false ? nothing : body;
    this.isSkipped = isSet(skip);
    this.isTodo = isSet(todo) || Boolean(parent?.isTodo);
    this.mustFail = isSet(expectFailure) || Boolean(parent?.mustFail);
    this.timeout = Number.isFinite(timeout) ? timeout : parent?.timeout;
    this.concurrency = readConcurrency(concurrency, parent);
    if (only && parent) selection.noteOnly(this);
    signal?.addEventListener('abort', this.#cancelFromOutside);
  }

  get signal() {
    this.#controller ??= new (require('engine/abort').AbortController)();
    if (this.#isAborted) this.#controller.abort();
    return this.#controller.signal;
  }

  abort() {
    if (this.#isAborted) return;
    this.#isAborted = true;
    this.#onAbort();
    this.#controller?.abort();
  }

  // A hook runs again for each test.
  revive() {
    if (!this.hasFailed) return;
    Object.assign(this, { hasFailed: false, error: null });
    this.#isAborted = false;
    this.#controller = undefined;
  }

  #cancelFromOutside = () => this.#cancel(this.outerSignal?.reason ?? failure('the test was aborted'));

  #cancel(error) {
    if (this.hasEnded || this.hasFailed) return;
    this.fail(error);
    this.abort();
  }

  isCancelled() {
    if (!this.#isAborted && !this.outerSignal?.aborted) return false;
    this.#cancelFromOutside();
    return true;
  }

  fail(error) {
    if (!this.hasFailed) Object.assign(this, { hasFailed: true, error });
  }

  status() {
    if (this.isTodo) return 'todo';
    if (this.isLeftOut) return this.isSkipped || this.isPassedOver ? 'skipped' : 'left out';
    if (this.mustFail && !this.isSkipped ? !this.hasFailed : this.hasFailed) return 'failed';
    return this.isSkipped || this.isPassedOver ? 'skipped' : 'passed';
  }

  describeError(error = this.error) {
    if (!this.hasFailed && error === null) return 'it was expected to fail, and passed';
    if (!(error instanceof Error)) return require('engine/inspect').inspect(error);
    if (error.code !== 'ERR_TEST_FAILURE') return `${error.name}: ${error.message}`.trimEnd();
    return error.cause === undefined ? error.message : `${error.message}: ${this.describeError(error.cause)}`;
  }

  report(status, error = this.error, when = '') {
    const message = status === 'failed' ? when + this.describeError(error) : '';
    native.report(
      this.parent ? this.fullName : '',
      this.origin,
      status,
      selection.isUnit(this),
      message,
      error?.cause ?? error,
    );
  }

  addChild(Kind, [name, options, fn], marks) {
    if (typeof name === 'function') fn = name;
    else if (typeof name === 'object' && name !== null) [options, fn] = [name, options];
    else if (typeof options === 'function') fn = options;
    const isLate = this.isFinished || this.isBuilt;
    const parent = isLate ? this.root : this;
    const given = typeof options === 'object' ? options : undefined;
    const child = new Kind({ fn, name, ...given, ...marks, origin: native.here() }, parent);
    if (isLate) child.fail(failure('it was declared after its parent had ended'));
    parent.childrenEnded ??= Promise.withResolvers();
    parent.children.push(child);
    return child;
  }

  addHook(kind, fn, options, origin) {
    const hook = new Hook({ fn, timeout: options?.timeout, signal: options?.signal, origin }, this);
    if (kind === 'before' || kind === 'after') hook.run = once(hook.run.bind(hook));
    if (kind === 'before' && this.hasStarted) {
      then(hook.run(this.newContext()), () => hook.hasFailed && this.fail(hook.error));
    }
    this.hooks[kind].splice(kind === 'afterEach' ? this.#ownAfterEach++ : Infinity, 0, hook);
  }

  async runHooks(kind, context) {
    for (const hook of this.hooks[kind]) {
      await hook.run(context);
      if (hook.hasFailed) throw failure(`its ${kind} hook failed`, hook.error);
    }
  }

  newContext() {
    return new TestContext(this);
  }

  start() {
    selection.apply(this);
    const { parent } = this;
    parent.#unfinished.add(this);
    if (!this.root.isBuilding && parent.#active < parent.concurrency) return this.#enter();
    const { promise, resolve } = Promise.withResolvers();
    parent.#waiting.push([this, resolve]);
    return promise;
  }

  #enter() {
    if (this.isLeftOut || this.isPassedOver) {
      queueMicrotask(() => this.finish());
      return Promise.resolve();
    }
    const { hooks } = this.parent;
    this.parent.#active++;
    this.hooks.beforeEach.unshift(...hooks.beforeEach);
    this.hooks.afterEach.push(...hooks.afterEach);
    return this.run();
  }

  async #startWaiting() {
    while (this.#waiting.length > 0 && this.#active < this.concurrency) {
      const [test, resolve] = this.#waiting.shift();
      await test.#enter();
      resolve();
    }
  }

  // Its promise is fulfilled if the test is aborted, and rejected at its timeout.
  watch() {
    const { promise, resolve } = Promise.withResolvers();
    this.#onAbort = resolve;
    if (this.#isAborted) queueMicrotask(resolve);
    if (this.timeout === undefined) return { promise, stop: () => (this.#onAbort = nothing) };
    const timer = setTimeout(resolve, this.timeout).unref();
    const timedOut = then(promise, () => {
      throw Object.assign(failure(`it timed out after ${this.timeout} ms`), { isTimeout: true });
    });
    return {
      promise: timedOut,
      stop: () => {
        this.#onAbort = nothing;
        clearTimeout(timer);
      },
    };
  }

  #call(context) {
    const invoke = (...args) => running.run(this, () => Reflect.apply(this.fn, context, args));
    if (this.fn.length !== 2) return Promise.resolve(invoke(context));
    const { promise, resolve, reject } = Promise.withResolvers();
    let calls = 0;
    const result = invoke(context, (error) => {
      if (++calls === 2) throw failure('its callback was called twice');
      if (error) reject(error);
      else resolve();
    });
    if (promiseState(result) === undefined) return promise;
    this.fail(failure('it takes a callback, and also returns a promise'));
    return result;
  }

  async run(context = this.newContext()) {
    this.hasStarted = true;
    if (this.isCancelled()) return this.finish();
    if (this.plannedCount && this.plan === null) context.plan(this.plannedCount);
    const inherited = this.parent?.hooks ?? { before: [], beforeEach: [], afterEach: [] };
    const hasAfterEach = () => inherited.afterEach.length > 0 && !wasSkipped;
    const wasSkipped = this.isSkipped;
    const afterEach = once(async () => void (hasAfterEach() && (await this.parent.runHooks('afterEach', context))));
    const after = async () => void (this.hooks.after.length > 0 && (await this.runHooks('after', context)));
    let watch;
    try {
      if (inherited.before.length > 0) await this.parent.runHooks('before', this.parent.newContext());
      if (inherited.beforeEach.length > 0 && !this.isSkipped) await this.parent.runHooks('beforeEach', context);
      watch = this.watch();
      const result = this.#call(context);
      if (this.parent) native.spend('test');
      await whenFirst(result, watch.promise);
      this.isCancelled();
      if (this.childrenEnded) await whenFirst(this.childrenEnded.promise, watch.promise);
      const planMet = this.plan?.check();
      if (planMet) await whenFirst(planMet, watch.promise);
      await afterEach();
      await after();
    } catch (error) {
      if (error?.isTimeout) this.#cancel(error);
      else this.fail(error);
      for (const cleanUp of [afterEach, after]) {
        try {
          await cleanUp();
        } catch {
          // The test has failed already.
        }
      }
    }
    watch?.stop();
    if (!this.parent) return undefined;
    this.abort();
    return this.finish();
  }

  finish(cancellation = failure('it had not ended when its parent did')) {
    if (this.isFinished) return;
    const isRun = !this.isLeftOut && !this.isPassedOver;
    this.hasEnded = true;
    this.#waiting = [];
    for (const child of this.children.filter((each) => !each.isFinished)) {
      if (isRun) child.#cancel(cancellation);
      else Object.assign(child, { isLeftOut: this.isLeftOut, isPassedOver: this.isPassedOver });
      child.finish(cancellation);
    }
    const failed = this.children.find((child) => child.status() === 'failed');
    if (failed && this.parent) this.fail(failure(`${failed.name} failed`, failed.error));
    this.outerSignal?.removeEventListener('abort', this.#cancelFromOutside);
    this.mock?.reset();
    if (!this.parent) return;
    this.isFinished = true;
    this.report(this.status());
    this.parent.#takeLeave(this, isRun);
  }

  #takeLeave(child, wasRun) {
    if (wasRun) {
      this.#active--;
      native.spend('test');
    }
    if (this.#unfinished.delete(child) && this.#unfinished.size === 0) this.childrenEnded.resolve();
    if (!this.parent && !this.hasEnded && this.children.every((each) => each.isFinished)) this.run();
    this.#startWaiting();
  }
}

class Hook extends Test {
  constructor(options, owner) {
    super(options, null);
    this.owner = owner;
  }

  run(context) {
    this.revive();
    return super.run(context);
  }

  addChild(...args) {
    return this.owner.addChild(...args);
  }

  addHook(...args) {
    return this.owner.addHook(...args);
  }
}

module.exports = { Hook, Test, failure, once, running };
