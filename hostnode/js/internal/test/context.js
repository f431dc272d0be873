'use strict';
// What a test's or a suite's function is given.

const { Promise, refuse } = require('engine/runtime');
const { clearTimeout, setTimeout } = require('internal/scheduling');
const { validateFunction, validateInteger, validateNumber, validateObject } = require('internal/validate');
const { entryPath } = require('native/process');
const native = require('native/tests');

const failure = (message) => require('internal/test/case').failure(message);

const ASSERTIONS =
  'deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strictEqual throws';

class Plan {
  #made = 0;
  #met;
  #timer;

  constructor(expected, { wait = false } = {}) {
    validateInteger(expected, 'count', 0);
    Object.assign(this, { expected, wait });
  }

  count() {
    this.#made++;
    if (this.#met) this.check();
  }

  // Returns a promise if more assertions may yet come.
  check() {
    const shortfall = () => failure(`its plan expected ${this.expected} assertions, and ${this.#made} were made`);
    if (this.#made === this.expected) {
      clearTimeout(this.#timer);
      this.#met?.resolve();
      this.#met = undefined;
    } else if (this.wait === false) {
      throw shortfall();
    } else if (!this.#met) {
      const met = (this.#met = Promise.withResolvers());
      if (this.wait !== true) this.#timer = setTimeout(() => met.reject(shortfall()), this.wait);
    }
    return this.#met?.promise;
  }
}

class SuiteContext {
  #test;

  constructor(test) {
    this.#test = test;
  }

  get signal() {
    return this.#test.signal;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    return this.#test.fullName;
  }

  get filePath() {
    return entryPath;
  }

  get attempt() {
    return 0;
  }

  get passed() {
    return refuse("a test's `passed`");
  }

  get error() {
    return refuse("a test's `error`");
  }

  diagnostic() {}
}

class TestContext extends SuiteContext {
  #test;
  #assert;

  constructor(test) {
    super(test);
    this.#test = test;
  }

  get mock() {
    return (this.#test.mock ??= new (require('internal/test/mocks').MockTracker)());
  }

  get assert() {
    if (this.#assert) return this.#assert;
    const { plan } = this.#test;
    const assert = require('public/assert');
    this.#assert = { __proto__: null };
    for (const name of ASSERTIONS.split(' ')) {
      this.#assert[name] = (...args) => {
        plan?.count();
        return assert[name](...args);
      };
    }
    for (const name of ['snapshot', 'fileSnapshot']) this.#assert[name] = () => refuse(`a test's assert.${name}`);
    return this.#assert;
  }

  plan(count, options) {
    if (this.#test.plan !== null) throw failure('its plan was set twice');
    this.#test.plan = new Plan(count, options);
  }

  runOnly(value) {
    this.#test.runsOnlyMarked = Boolean(value);
  }

  skip() {
    this.#test.isSkipped = true;
  }

  todo() {
    this.#test.isTodo = true;
  }

  test(name, options, fn) {
    this.#test.plan?.count();
    return this.#test.addChild(require('internal/test/case').Test, [name, options, fn]).start();
  }

  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, 2 ** 31 - 1);
    validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
    return new Promise((resolve, reject) => {
      let pause, lastThrown;
      const limit = setTimeout(() => {
        clearTimeout(pause);
        reject(Object.assign(new Error('waitFor() timed out'), lastThrown));
      }, timeout);
      const attempt = async () => {
        try {
          resolve(await condition());
          clearTimeout(limit);
        } catch (cause) {
          lastThrown = { cause };
          pause = setTimeout(attempt, interval);
        }
      };
      attempt();
    });
  }

  static {
    for (const kind of ['before', 'after', 'beforeEach', 'afterEach']) {
      this.prototype[kind] = function (fn, options) {
        this.#test.addHook(kind, fn, options, native.here());
      };
    }
  }
}

module.exports = { SuiteContext, TestContext };
