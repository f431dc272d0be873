'use strict';
// The source behind ReadableStream.from, in each way that Node has had it.

const { LABEL, checkResult, openIterator, sourceOfIterator } = require('engine/streams/from');
const { isObject } = require('engine/streams/interfaces');
const { adopt, promiseOf, promising, upon } = require('engine/streams/promises');

async function* delegateTo(iterator) {
  return yield* { [Symbol.iterator]: () => iterator };
}

function standard(iterable) {
  const { iterator, isSync } = openIterator(iterable);
  return sourceOfIterator(isSync ? delegateTo(iterator) : iterator, promiseOf, adopt);
}

function cancelOf(iterator) {
  return async (reason) => {
    const method = iterator.return;
    if (method !== undefined) checkResult(await Reflect.apply(method, iterator, [reason]), 'return');
  };
}

// Awaits each result, and then its value.
function awaiting(iterable) {
  const { iterator } = openIterator(iterable);
  async function pull(controller) {
    const result = checkResult(await iterator.next(), 'next');
    if (result.done) controller.close();
    else controller.enqueue(await result.value);
  }
  return { pull, cancel: cancelOf(iterator) };
}

// Awaits only a value that may be a promise, and ends the pull as it enqueues.
function direct(iterable) {
  const { iterator } = openIterator(iterable);
  const { next } = iterator;
  const pull = (controller) => (onDone, onFailure) => {
    const enqueue = (value) => onDone(controller.enqueue(value));
    const take = (result) => {
      if (checkResult(result, 'next').done) return onDone(controller.close());
      const { value } = result;
      return isObject(value) ? void upon(promiseOf(value), LABEL, enqueue, onFailure) : enqueue(value);
    };
    const onResult = (result) => {
      try {
        take(result);
      } catch (error) {
        onFailure(error);
      }
    };
    const result = promising(() => promiseOf(Reflect.apply(next, iterator, [])));
    upon(result, LABEL, onResult, onFailure);
  };
  return { pull, cancel: cancelOf(iterator) };
}

module.exports = { awaiting, direct, standard };
