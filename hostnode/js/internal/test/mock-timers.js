'use strict';
// mock.timers: a clock that moves only when a test says so.

const { Promise, refuse } = require('engine/runtime');
const { coded, invalidArgValue } = require('internal/errors');
const { validateNumber } = require('internal/validate');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait', 'AbortSignal.timeout'];
// An immediate counts as a timer that is overdue.
const IMMEDIATE = -1;

const invalidState = (message) => coded(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

function validateTime(time) {
  if (time < 0) throw invalidArgValue('time', 'positive integer', time);
}

function dateClass(Real, now) {
  function MockDate(...args) {
    if (!new.target) return new Real(now()).toString();
    return args.length === 0 ? new Real(now()) : new Real(...args);
  }
  const { length, name, parse, UTC } = Object.getOwnPropertyDescriptors(Real);
  Object.defineProperties(MockDate, { length, name, parse, UTC, isMock: { value: true, enumerable: true } });
  return Object.assign(MockDate, { prototype: Real.prototype, now, toString: () => Real.toString() });
}

// The shape of Node's binary heap shows: runAll goes only as far as its last entry, and a timer without a delay has no time.
class Heap {
  timers = [];

  add(timer) {
    this.#settle(this.timers.push(timer) - 1);
  }

  remove(timer) {
    const index = this.timers.indexOf(timer);
    if (index < 0) return false;
    const last = this.timers.pop();
    if (last !== timer) {
      this.timers[index] = last;
      this.#settle(index);
    }
    return true;
  }

  #settle(index) {
    const { timers } = this;
    const isBefore = (i, j) =>
      i < timers.length && (timers[i].runAt - timers[j].runAt || timers[i].id - timers[j].id) < 0;
    const parentOf = (i) => (i - 1) >> 1;
    const childOf = (i) => (isBefore(2 * i + 2, 2 * i + 1) ? 2 * i + 2 : 2 * i + 1);
    const moveTo = (other) => {
      [timers[index], timers[other]] = [timers[other], timers[index]];
      index = other;
    };
    const rises = () => index > 0 && isBefore(index, parentOf(index));
    if (!rises()) while (isBefore(childOf(index), index)) moveTo(childOf(index));
    else while (rises()) moveTo(parentOf(index));
  }
}

class MockTimers {
  #now = 0;
  #lastID = 0;
  #waiting = new Heap();
  // What puts back each property, or undefined while the real timers are in place.
  #undo;

  #set(repeats, callback, delay, args) {
    const wait = delay >= 2 ** 31 ? 1 : delay;
    const close = () => this.#clear(timer);
    const timer = {
      __proto__: {
        hasRef: () => true,
        ref: () => timer,
        unref: () => timer,
        refresh: () => timer,
        close: () => close() ?? timer,
        [Symbol.dispose]: close,
      },
      id: ++this.#lastID,
      callback,
      runAt: this.#now + wait,
      interval: repeats ? wait : undefined,
      args,
    };
    this.#waiting.add(timer);
    return timer;
  }

  #clear(timer) {
    if (this.#waiting.remove(timer)) timer.interval = undefined;
  }

  async #sleep(delay, result, { signal } = {}) {
    const subscriptions = require('internal/events/subscriptions');
    if (signal?.aborted) throw subscriptions.abortErrorOf(signal);
    const { promise, resolve, reject } = Promise.withResolvers();
    const onAbort = () => reject(subscriptions.abortErrorOf(signal));
    const forget = signal && subscriptions.subscribe(signal, 'abort', onAbort, { once: true });
    const timer = this.#set(false, resolve, delay, []);
    try {
      await promise;
      return result;
    } finally {
      forget?.();
      this.#clear(timer);
    }
  }

  #replace(object, key, value) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    this.#undo.push(() => (descriptor ? Object.defineProperty(object, key, descriptor) : delete object[key]));
    object[key] = value;
  }

  #replaceKind(kind, set, promised) {
    for (const object of [globalThis, require('public/timers')]) {
      this.#replace(object, `set${kind}`, set);
      this.#replace(object, `clear${kind}`, (timer) => this.#clear(timer));
    }
    this.#replace(require('public/timers/promises'), `set${kind}`, promised);
  }

  #install = {
    setTimeout: () =>
      this.#replaceKind(
        'Timeout',
        (callback, delay, ...args) => this.#set(false, callback, delay, args),
        (...args) => this.#sleep(...args),
      ),
    setInterval: () =>
      this.#replaceKind(
        'Interval',
        (callback, delay, ...args) => this.#set(true, callback, delay, args),
        () => refuse("the mock of timers/promises' setInterval"),
      ),
    setImmediate: () =>
      this.#replaceKind(
        'Immediate',
        (callback, ...args) => this.#set(false, callback, IMMEDIATE, args),
        (...args) => this.#sleep(IMMEDIATE, ...args),
      ),
    Date: () => {
      if (globalThis.Date.isMock) throw invalidState('Date is already being mocked!');
      this.#replace(
        globalThis,
        'Date',
        dateClass(globalThis.Date, () => this.#now),
      );
    },
    'scheduler.wait': () =>
      this.#replace(require('public/timers/promises').scheduler, 'wait', (delay, options) =>
        this.#sleep(delay, undefined, options),
      ),
    'AbortSignal.timeout': () => {
      const { AbortController, AbortSignal } = require('engine/abort');
      this.#replace(AbortSignal, 'timeout', (delay) => {
        const controller = new AbortController();
        this.#set(false, () => controller.abort(), delay, []);
        return controller.signal;
      });
    },
  };

  #requireEnabled() {
    if (!this.#undo) throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#undo) throw invalidState('MockTimers is already enabled!');
    const unknown = apis.find((api) => !APIS.includes(api));
    if (unknown !== undefined) throw invalidArgValue('options.apis', unknown, `option ${unknown} is not supported`);
    const start = typeof now === 'object' && now !== null ? now.getTime() : now || 0;
    validateNumber(start, 'initialTime');
    validateTime(start);
    this.#now = start;
    this.#undo = [];
    for (const api of apis) this.#install[api]();
  }

  tick(time = 1) {
    this.#requireEnabled();
    validateTime(time);
    this.#now += time;
    for (let timer = this.#waiting.timers[0]; timer && !(timer.runAt > this.#now); timer = this.#waiting.timers[0]) {
      Reflect.apply(timer.callback, undefined, timer.args);
      // Node takes a timer out only if it is still the first, and so runs it twice if its callback sets an earlier one.
      if (this.#waiting.timers[0] === timer) this.#waiting.remove(timer);
      if (timer.interval === undefined) continue;
      timer.runAt += timer.interval;
      this.#waiting.add(timer);
    }
  }

  runAll() {
    this.#requireEnabled();
    const last = this.#waiting.timers.at(-1);
    if (last) this.tick(last.runAt - this.#now);
  }

  setTime(time = 0) {
    validateNumber(time, 'time');
    validateTime(time);
    this.#requireEnabled();
    this.#now = time;
  }

  reset() {
    for (const undo of this.#undo ?? []) undo();
    this.#undo = undefined;
    this.#now = 0;
    this.#waiting = new Heap();
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
