'use strict';
// The source behind ReadableStream.from. https://streams.spec.whatwg.org/#readable-stream-from-iterable

const { isObject, streamError } = require('engine/streams/interfaces');
const { adopt, promiseOf, promising, upon } = require('engine/streams/promises');

const LABEL = 'ReadableStream.from goes on';
const CALL = ['ReadableStream', 'from'];
const { apply } = Reflect;

// `what` is 'iterator', 'next' or 'return'.
function checkResult(result, what) {
  if (!isObject(result)) throw streamError('iteratorResult', CALL, what);
  return result;
}

// Returns { iterator, isSync }.
function openIterator(iterable) {
  if (iterable === undefined || iterable === null) throw streamError('nothingToIterate', CALL, iterable);
  const asyncMethod = iterable[Symbol.asyncIterator];
  const method = asyncMethod ?? iterable[Symbol.iterator];
  if (typeof method !== 'function') throw streamError('notIterable', CALL, iterable);
  return { iterator: checkResult(apply(method, iterable, []), 'iterator'), isSync: method !== asyncMethod };
}

// https://tc39.es/ecma262/#sec-createasyncfromsynciterator
function asyncFromSync(iterator) {
  const { next } = iterator;
  const unwrap = ({ done, value }) => upon(promiseOf(value), LABEL, (awaited) => ({ value: awaited, done }));
  return {
    next: () => promising(() => unwrap(checkResult(apply(next, iterator, []), 'next'))),
    return: (value) =>
      promising(() => {
        const method = iterator.return ?? undefined;
        return method === undefined
          ? adopt({ value, done: true })
          : unwrap(checkResult(apply(method, iterator, [value]), 'return'));
      }),
  };
}

// `toPromise` makes the promise of each of the iterator's results, and each algorithm's promise goes through `wrap`.
function sourceOfIterator(iterator, toPromise = adopt, wrap = (promise) => promise) {
  const { next } = iterator;
  const pull = (controller) =>
    upon(toPromise(checkResult(apply(next, iterator, []), 'next')), LABEL, (result) => {
      if (checkResult(result, 'next').done) controller.close();
      else controller.enqueue(result.value);
    });
  const cancel = (reason) => {
    const method = iterator.return ?? undefined;
    if (method === undefined) return adopt();
    return upon(toPromise(apply(method, iterator, [reason])), LABEL, (result) => void checkResult(result, 'return'));
  };
  return {
    pull: (controller) => promising(() => wrap(pull(controller))),
    cancel: (reason) => promising(() => wrap(cancel(reason))),
  };
}

function sourceOfIterable(iterable) {
  const { iterator, isSync } = openIterator(iterable);
  return sourceOfIterator(isSync ? asyncFromSync(iterator) : iterator);
}

module.exports = { LABEL, checkResult, openIterator, sourceOfIterable, sourceOfIterator };
