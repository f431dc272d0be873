'use strict';
// The promises of streams. Nothing here uses a method that a snippet can replace.

const { Promise, chargeStreamCall, markHandled, promiseState, upon } = require('engine/runtime');
const host = require('host/streams');

const { apply } = Reflect;

// A new promise, which takes two more microtasks to follow another.
const adopt = (value) => new Promise((resolve) => resolve(value));
const promiseOf = (value) =>
  promiseState(value) !== undefined && value.constructor === Promise ? value : adopt(value);
const rejected = (error) => new Promise((resolve, reject) => reject(error));
const later = (label, job) => void upon(adopt(), label, job);

class Deferred {
  isPending = true;
  #resolve;
  #reject;
  promise = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  resolve(value) {
    this.isPending = false;
    this.#resolve(value);
    return this;
  }

  reject(error) {
    this.isPending = false;
    this.#reject(error);
    return this;
  }

  // A rejection that nobody need handle. If this has settled, it goes to a new one, which is returned.
  fail(error) {
    const target = this.isPending ? this : new Deferred();
    markHandled(target.promise);
    return target.reject(error);
  }
}

// Turns what `body` throws into a rejection. It must return a promise.
function promising(body) {
  try {
    return body();
  } catch (error) {
    return rejected(error);
  }
}

const resultOf = (name, value) => (host.adoptedResults.includes(name) ? adopt(value) : promiseOf(value));

// Calls a method of a source, a sink or a transformer, if there is one. Only `start` may throw.
function invoke(name, method, receiver, ...args) {
  const call = () => resultOf(name, method && apply(method, receiver, args));
  return name === 'start' ? call() : promising(call);
}

// Like `upon`, for the reactions that some runtimes make return a promise of their result.
function react(promise, label, ...reactions) {
  const wrap = (reaction) => (value) => promising(() => adopt(reaction(value)));
  return upon(promise, label, ...(host.reactionsReturnPromises ? reactions.map(wrap) : reactions));
}

// An outcome is a promise. Where a runtime does without one, it is a function that takes the two reactions.
function whenDone(outcome, label, onDone, onFailure) {
  chargeStreamCall();
  if (typeof outcome === 'function') outcome(onDone, onFailure);
  else upon(outcome, label, onDone, onFailure);
}

// https://webidl.spec.whatwg.org/#waiting-for-all-promise
function waitForAll(promises, label) {
  const all = new Deferred();
  let left = promises.length;
  const onDone = () => void (--left === 0 && all.resolve());
  for (const promise of promises) upon(promise, label, onDone, (error) => void all.reject(error));
  return (left === 0 ? all.resolve() : all).promise;
}

module.exports = {
  Deferred,
  adopt,
  invoke,
  later,
  markHandled,
  promiseOf,
  promising,
  react,
  rejected,
  resultOf,
  upon,
  waitForAll,
  whenDone,
};
