'use strict';
// Timers as promises. Each promise and await here is one that Node has too, so the microtask counts agree.

const { Promise, then } = require('engine/runtime');
const quirks = require('internal/quirks/process');
const loop = require('internal/scheduling');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('internal/validate');

const subscriptions = () => require('internal/events/subscriptions');

// Throws if an argument is bad or the signal has already fired.
function readOptions(delay, options) {
  if (quirks.validatesDelay && delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref = true } = options;
  validateAbortSignal(signal, 'options.signal');
  validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw subscriptions().abortErrorOf(signal);
  return { signal, ref };
}

// Returns the function that stops listening.
function onAbort(signal, listener) {
  const withError = () => listener(subscriptions().abortErrorOf(signal));
  return subscriptions().subscribe(signal, 'abort', withError, { once: true });
}

function start(label, schedule, ref) {
  let handle;
  loop.labelled(`timers/promises ${label}`, () => (handle = schedule()));
  return ref ? handle : handle.unref();
}

const relay = (promise) => new Promise((resolve, reject) => then(promise, resolve, reject));

function waitOnce({ label, delay, options, schedule, clear }) {
  let signal, ref, stopListening;
  try {
    ({ signal, ref } = readOptions(delay, options));
  } catch (error) {
    return Promise.reject(error);
  }
  const fired = new Promise((resolve, reject) => {
    const handle = start(label, () => schedule(resolve), ref);
    if (!signal) return;
    stopListening = onAbort(signal, (error) => {
      clear(handle);
      reject(error);
    });
  });
  // Cleaning up after a signal costs five microtasks.
  return stopListening ? relay(relay(fired).finally(stopListening)) : fired;
}

function setTimeout(delay, value, options = {}) {
  const schedule = (resolve) => loop.setTimeout(resolve, delay, value);
  return waitOnce({ label: 'setTimeout', delay, options, schedule, clear: loop.clearTimeout });
}

function setImmediate(value, options = {}) {
  const schedule = (resolve) => loop.setImmediate(resolve, value);
  return waitOnce({ label: 'setImmediate', options, schedule, clear: loop.clearImmediate });
}

async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = readOptions(delay, options);
  let owed = 0;
  let wake;
  const wakeWith = (outcome) => {
    wake?.(outcome());
    wake = undefined;
  };
  const onInterval = () => {
    owed++;
    wakeWith(() => undefined);
  };
  const interval = start('setInterval', () => loop.setInterval(onInterval, delay), ref);
  const cancel = (error) => {
    loop.clearInterval(interval);
    wakeWith(() => Promise.reject(error));
  };
  const stopListening = signal && onAbort(signal, cancel);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      // Runs that fell due while the consumer was busy are all delivered, even after an abort.
      for (; owed > 0; owed--) yield value;
    }
    throw subscriptions().abortErrorOf(signal);
  } finally {
    loop.clearInterval(interval);
    stopListening?.();
  }
}

function checkScheduler(receiver) {
  if (receiver !== scheduler) throw require('internal/errors').invalidThis('Scheduler');
}

class Scheduler {
  constructor() {
    throw require('internal/errors').illegalConstructor();
  }

  yield() {
    checkScheduler(this);
    return setImmediate();
  }

  wait(delay, options) {
    checkScheduler(this);
    return setTimeout(delay, undefined, options);
  }
}

const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
