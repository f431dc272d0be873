'use strict';
// Each function bends a host to one false belief, far enough for the code that the composer writes. It is cut out of
// this file and called with the global object ahead of a puzzle, so it can use nothing else here.

function zeroDelayRunsAtOnce(host) {
  const { setTimeout } = host;
  host.setTimeout = (callback, delay) => (delay ? setTimeout(callback, delay) : callback());
}

function delaysDoNotMatter(host) {
  const { setTimeout } = host;
  host.setTimeout = (callback) => setTimeout(callback);
}

function delaysCountFromTheStart(host) {
  const { setTimeout } = host;
  let now = 0;
  host.setTimeout = (callback, delay = 0) => {
    const due = Math.max(now, delay);
    return setTimeout(() => {
      now = due;
      callback();
    }, due - now);
  };
}

function timersShareTheMicrotaskQueue(host) {
  const { setTimeout } = host;
  host.setTimeout = (callback, delay) => (delay ? setTimeout(callback, delay) : host.queueMicrotask(callback));
}

function dueTimersRunAsABatch(host) {
  const { setTimeout } = host;
  const batches = new Map();
  host.setTimeout = (callback, delay = 0) => {
    if (batches.has(delay)) return batches.get(delay).push(callback);
    batches.set(delay, [callback]);
    return setTimeout(() => {
      const batch = batches.get(delay);
      batches.delete(delay);
      for (const each of batch) each();
    }, delay);
  };
}

function newMicrotasksWaitForTimers(host) {
  const { setTimeout, queueMicrotask } = host;
  let waiting = [];
  host.setTimeout = (callback, delay) => (waiting && !delay ? waiting.push(callback) : setTimeout(callback, delay));
  queueMicrotask(() => {
    const timers = waiting;
    waiting = null;
    queueMicrotask(() => timers.forEach((callback) => callback()));
  });
}

function settledPromisesCallAtOnce(host) {
  const settled = (value) => ({ then: (callback) => settled(callback?.(value)) });
  Promise.resolve = settled;
  host.queueMicrotask = (callback) => callback();
}

function executorsWait(host) {
  host.construct = (executor) => new Promise((...settlers) => host.queueMicrotask(() => executor(...settlers)));
}

function lastSettlementWins(host) {
  host.construct = (executor) =>
    new Promise((...settlers) => {
      let last;
      const note = (settle) => (value) => {
        if (!last) host.queueMicrotask(() => last());
        last = () => settle(value);
      };
      executor(...settlers.map(note));
    });
}

function chainsRunToTheirEnd() {
  const { then } = Promise.prototype;
  Promise.prototype.then = function (callback) {
    if (this.links) {
      this.links.push(callback);
      return this;
    }
    const links = [callback];
    const runAll = (first) => links.reduce((value, link) => link?.(value), first);
    return Object.assign(then.call(this, runAll), { links });
  };
}

function workStartsWhenAwaited(host) {
  host.lazy = (start) => ({ then: (resolve) => start().then(resolve) });
}

function forEachWaits(host) {
  host.inTurn = async (items, callback) => {
    for (const item of items) await callback(item);
  };
}

function rejectionsSkipNothing() {
  const { then } = Promise.prototype;
  Promise.prototype.then = function (onValue, onError) {
    const runAnyway = (error) => {
      onValue();
      throw error;
    };
    return then.call(this, onValue, onError ?? runAnyway);
  };
}

function catchEndsTheChain() {
  Promise.prototype.catch = function (callback) {
    return this.then(undefined, (error) => new Promise(() => callback(error)));
  };
}

function secondArgumentCatchesTheFirst() {
  const { then } = Promise.prototype;
  Promise.prototype.then = function (onValue, onError) {
    return onValue && onError ? then.call(this, onValue).catch(onError) : then.call(this, onValue, onError);
  };
}

function finallyHandles() {
  const { finally: always } = Promise.prototype;
  Promise.prototype.finally = function (callback) {
    return always.call(this, callback).catch(() => {});
  };
}

function finallyTakesOneTick() {
  Promise.prototype.finally = function (callback) {
    const passOn = () => void callback();
    return this.then(passOn, (error) => {
      callback();
      throw error;
    });
  };
}

function allListsByArrival() {
  const all = Promise.all.bind(Promise);
  Promise.all = (inputs) => {
    const values = [];
    return all(inputs.map(async (input) => values.push(await input))).then(() => values);
  };
}

function allWaitsBeforeItRejects() {
  const all = Promise.all.bind(Promise);
  Promise.all = (inputs) => Promise.allSettled(inputs).then(() => all(inputs));
}

function losersAreCancelled(host) {
  const { setTimeout } = host;
  const timers = [];
  host.setTimeout = (callback, delay) => timers.push(setTimeout(callback, delay));
  for (const name of ['race', 'any']) {
    const combine = Promise[name].bind(Promise);
    Promise[name] = (inputs) => {
      const own = timers.slice(-inputs.length);
      return combine(inputs).finally(() => own.forEach((timer) => host.clearTimeout(timer)));
    };
  }
}

function raceAndAnyChangePlaces() {
  [Promise.race, Promise.any] = [Promise.any, Promise.race];
}

function ticksOvertakeMicrotasks(host) {
  const { queueMicrotask, process } = host;
  const { nextTick } = process;
  const { then } = Promise.prototype;
  const ticks = [];
  const drain = () => {
    while (ticks.length > 0) ticks.shift()();
  };
  const thenDrain = (callback) => (value) => {
    const result = callback(value);
    drain();
    return result;
  };
  process.nextTick = (callback) => ticks.push(callback) && nextTick(drain);
  host.queueMicrotask = (callback) => queueMicrotask(thenDrain(callback));
  Promise.prototype.then = function (onValue, onError) {
    return then.call(this, onValue && thenDrain(onValue), onError);
  };
}

function timersComeBeforeImmediates(host) {
  host.setImmediate = (callback) => host.setTimeout(callback, 10);
}

function nestedImmediatesFollowAtOnce(host) {
  const { setImmediate } = host;
  let isInside = false;
  host.setImmediate = (callback) => {
    if (isInside) return host.queueMicrotask(() => host.process.nextTick(callback));
    return setImmediate(() => {
      isInside = true;
      callback();
      isInside = false;
    });
  };
}

function microtasksFollowEachListener(host) {
  const { queueMicrotask } = host;
  const resolve = Promise.resolve.bind(Promise);
  const { addEventListener } = host.EventTarget.prototype;
  let held = null;
  const holder = { then: (callback) => held.push(callback) && holder };
  host.queueMicrotask = (callback) => (held ? held.push(callback) : queueMicrotask(callback));
  Promise.resolve = (value) => (held ? holder : resolve(value));
  host.EventTarget.prototype.addEventListener = function (type, listener) {
    addEventListener.call(this, type, () => {
      held = [];
      listener();
      for (const callback of held) callback();
      held = null;
    });
  };
}

function listenersRunAsABatch(host) {
  const listeners = [];
  host.listen = (target, listener) => {
    if (listeners.push(listener) === 1) target.addEventListener('message', () => listeners.forEach((each) => each()));
  };
}

function observersAreTasks(host) {
  host.observer = (callback) => new host.MutationObserver((records) => host.setTimeout(callback, 0, records));
}

function observersHearEachChange(host) {
  host.observer = (callback) => new host.MutationObserver((records) => records.forEach((each) => callback([each])));
}

function eachCallbackHasItsOwnFrame(host) {
  let frames = 0;
  host.requestAnimationFrame = (callback) => host.setTimeout(callback, 16 * ++frames);
}
