'use strict';
// Readable's operators. Each takes the stream first. Every await here is a microtask that Node takes too.

const { onAbort } = require('internal/streams/abort');
const { abortError } = require('internal/streams/common');
const from = require('internal/streams/from');
const { SKIP, mapValues } = require('internal/streams/mapping');
const { checkOperatorOptions: checkOptions } = require('internal/streams/options');
const { validateFunction, validateInteger } = require('internal/validate');

function checkSignal(signal) {
  if (signal?.aborted) throw abortError();
}

function mapped(stream, callback, options, transform = callback) {
  validateFunction(callback, 'fn');
  const given = checkOptions(options);
  const concurrency = Math.floor(given.concurrency ?? 1);
  const ahead = Math.floor(given.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(ahead, 'options.highWaterMark', 0);
  return mapValues(stream, transform, { concurrency, ahead, signal: given.signal });
}

const filtered = (stream, test, options) =>
  mapped(stream, test, options, async (value, context) => ((await test(value, context)) ? value : SKIP));

function toCount(given, options) {
  checkOptions(options);
  const count = Number(given) || 0;
  if (count < 0) throw require('internal/errors').outOfRange('number', '>= 0', count);
  return count;
}

async function* flatten(groups) {
  for await (const group of groups) yield* group;
}

async function* dropValues(stream, count, signal) {
  let seen = 0;
  checkSignal(signal);
  for await (const value of stream) {
    checkSignal(signal);
    if (seen++ >= count) yield value;
  }
}

async function* takeValues(stream, count, signal) {
  let seen = 0;
  checkSignal(signal);
  for await (const value of stream) {
    checkSignal(signal);
    if (seen++ < count) yield value;
    if (seen >= count) return;
  }
}

async function firstMatch(stream, test, options, answer, otherwise) {
  for await (const value of filtered(stream, test, options)) return answer(value);
  return otherwise;
}

const some = (stream, test, options) => firstMatch(stream, test, options, () => true, false);

module.exports = {
  map: (stream, transform, options) => from(mapped(stream, transform, options)),
  filter: (stream, test, options) => from(filtered(stream, test, options)),
  flatMap: (stream, transform, options) => from(flatten(mapped(stream, transform, options))),
  drop: (stream, count, options) => from(dropValues(stream, toCount(count, options), options?.signal)),
  take: (stream, count, options) => from(takeValues(stream, toCount(count, options), options?.signal)),
  compose: (stream, stage, options) => require('internal/streams/compose').composeOnto(stream, stage, options),
  find: (stream, test, options) => firstMatch(stream, test, options, (value) => value, undefined),
  some,
  async every(stream, test, options) {
    validateFunction(test, 'fn');
    return !(await some(stream, async (value, context) => !(await test(value, context)), options));
  },
  async forEach(stream, visit, options) {
    const visitAndSkip = async (value, context) => {
      await visit(value, context);
      return SKIP;
    };
    await mapped(stream, visit, options, visitAndSkip).next();
  },
  async reduce(stream, reducer, ...rest) {
    validateFunction(reducer, 'reducer');
    const { signal } = checkOptions(rest[1]);
    if (signal?.aborted) {
      const error = abortError(signal);
      stream.once('error', () => {});
      await require('stream/promises').finished(stream.destroy(error));
      throw error;
    }
    const controller = new (require('engine/abort').AbortController)();
    if (signal) onAbort(signal, () => controller.abort());
    const total = rest.slice(0, 1);
    try {
      for await (const value of stream) {
        checkSignal(signal);
        total[0] = total.length === 0 ? value : await reducer(total[0], value, { signal: controller.signal });
      }
    } finally {
      controller.abort();
    }
    if (total.length > 0) return total[0];
    throw require('internal/errors').coded(
      TypeError,
      'ERR_MISSING_ARGS',
      'Reduce of an empty stream requires an initial value',
    );
  },
  async toArray(stream, options) {
    const { signal } = checkOptions(options);
    const values = [];
    for await (const value of stream) {
      if (signal?.aborted) throw abortError(signal);
      values.push(value);
    }
    return values;
  },
};
