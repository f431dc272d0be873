'use strict';
// AbortController and AbortSignal. https://dom.spec.whatwg.org/#aborting-ongoing-activities

const { trustedEvent } = require('engine/event');
const { listenersOf } = require('engine/event-listeners');
const { EventTarget, defineEventHandler, dispatch } = require('engine/event-target');
const { defineInterface, domException, internalSlots } = require('engine/web-interface');
const web = require('host/web');

const MAX_DELAY = 2 ** 32 - 1;
const CONSTRUCTION_KEY = Symbol('AbortSignal');

const signals = internalSlots('AbortSignal');
const controllers = internalSlots('AbortController');
const errors = () => require('host/errors');

const defaultReason = () => domException(web.abortMessage ?? 'This operation was aborted', 'AbortError');
const newSignal = () => new AbortSignal(CONSTRUCTION_KEY);

function markAborted(state, reason) {
  if (state.isAborted) return false;
  Object.assign(state, { isAborted: true, reason });
  return true;
}

// https://dom.spec.whatwg.org/#abortsignal-signal-abort
function signalAbort(state, reason) {
  if (!markAborted(state, reason)) return;
  const fire = ({ signal, algorithms }) => {
    for (const algorithm of algorithms) algorithm(reason);
    algorithms.clear();
    // Node goes through the method, which a snippet can replace.
    if (web.hasNodeEvents) signal.dispatchEvent(trustedEvent('abort'));
    else dispatch(signal, trustedEvent('abort'));
  };
  if (web.marksDependentSignalsLate) {
    fire(state);
    for (const dependent of state.dependents) signalAbort(dependent, reason);
  } else {
    [state, ...[...state.dependents].filter((dependent) => markAborted(dependent, reason))].forEach(fire);
  }
}

// A signal from `any` that does not follow its sources yet asks them whenever it is read.
function currentState(signal) {
  const state = signals.of(signal);
  const aborted = state.isFollowing ? undefined : state.sources?.find((source) => source.isAborted);
  if (aborted) markAborted(state, aborted.reason);
  return state;
}

function follow(signal) {
  const state = currentState(signal);
  state.isFollowing = true;
  for (const source of state.sources) source.dependents.add(state);
}

// Algorithms run before the abort event. It returns the function that removes this one.
function addAbortAlgorithm(signal, algorithm) {
  const { algorithms } = signals.of(signal);
  algorithms.add(algorithm);
  return () => algorithms.delete(algorithm);
}

function checkedDelay(delay) {
  if (typeof delay !== 'number') throw errors().invalidArgType('delay', 'number', delay);
  if (!Number.isInteger(delay)) throw errors().outOfRange('delay', 'an integer', delay);
  if (delay < 0 || delay > MAX_DELAY) throw errors().outOfRange('delay', `>= 0 && <= ${MAX_DELAY}`, delay);
  return delay;
}

class AbortSignal extends EventTarget {
  constructor(key = undefined) {
    if (key !== CONSTRUCTION_KEY) throw errors().illegalConstructor();
    super();
    signals.attach(this, {
      signal: this,
      isAborted: false,
      reason: undefined,
      dependents: new Set(),
      algorithms: new Set(),
    });
    if (web.signalsHaveNoListenerLimit) listenersOf(this).setLimit(0);
  }

  get aborted() {
    return currentState(this).isAborted;
  }

  get reason() {
    return currentState(this).reason;
  }

  throwIfAborted() {
    const { isAborted, reason } = currentState(this);
    if (isAborted) throw reason;
  }

  static abort(reason = defaultReason()) {
    const signal = newSignal();
    markAborted(signals.of(signal), reason);
    return signal;
  }

  static timeout(delay) {
    const wait = web.toSignalDelay?.(arguments) ?? checkedDelay(delay);
    const signal = newSignal();
    const message = web.timeoutMessage ?? 'The operation was aborted due to timeout';
    const expire = () => signalAbort(signals.of(signal), domException(message, 'TimeoutError'));
    require('host/services').setBackgroundTimeout(expire, wait, 'AbortSignal.timeout');
    return signal;
  }

  static any(iterable) {
    if (typeof iterable?.[Symbol.iterator] !== 'function') throw errors().invalidArgType('signals', 'Array', iterable);
    const inputs = Array.from(iterable, (input, i) => {
      if (!signals.find(input)) throw errors().invalidArgType(`signals[${i}]`, 'AbortSignal', input);
      return currentState(input);
    });
    const aborted = inputs.find((input) => input.isAborted);
    if (aborted) return AbortSignal.abort(aborted.reason);

    const signal = newSignal();
    signals.of(signal).sources = inputs.flatMap((input) => input.sources ?? [input]);
    if (web.followsSourceSignalsOnceListenedTo)
      listenersOf(signal).onAdded = (type) => type === 'abort' && follow(signal);
    else follow(signal);
    return signal;
  }
}

defineInterface(AbortSignal, ({ aborted }) => ({ aborted }));
defineEventHandler(AbortSignal.prototype, 'abort');
web.checkCalls?.(AbortSignal);

class AbortController {
  constructor() {
    controllers.attach(this, newSignal());
  }

  get signal() {
    return controllers.of(this);
  }

  abort(reason = defaultReason()) {
    signalAbort(signals.of(controllers.of(this)), reason);
  }
}

defineInterface(AbortController, ({ signal }) => ({ signal }));
web.checkCalls?.(AbortController);

module.exports = {
  AbortController,
  AbortSignal,
  addAbortAlgorithm,
  isAbortSignal: (value) => Boolean(signals.find(value)),
};
