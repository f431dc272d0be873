'use strict';
// Node's runner wraps the promises that it waits for. These take as many microtasks, since a test's leftovers race with them.

const { Promise, then } = require('engine/runtime');

function delayed(promise, hops) {
  for (let i = 0; i < hops; i++) promise = then(promise);
  return promise;
}

const later = (hops) => delayed(Promise.resolve(), hops);

function whenFirst(...promises) {
  const { promise, resolve, reject } = Promise.withResolvers();
  for (const each of promises) then(each, resolve, reject);
  return delayed(promise, 2);
}

function whenAll(promises, hops) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let left = promises.length;
  for (const each of promises) then(each, () => --left === 0 && resolve(), reject);
  if (left === 0) resolve();
  return delayed(promise, promises.length === 0 ? Math.max(hops - 1, 0) : hops);
}

module.exports = { later, whenAll, whenFirst };
