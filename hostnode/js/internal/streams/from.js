'use strict';
// Readable.from().

const { then } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { combineErrors, nullValue, tick } = require('internal/streams/common');
const { Readable } = require('internal/streams/readable');

async function closeIterator(iterator, error) {
  const throws = error !== undefined && error !== null && typeof iterator.throw === 'function';
  if (throws) {
    const result = await iterator.throw(error);
    await result.value;
    if (result.done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

function fromIterator(iterator, isAsync, stream) {
  const awaitsValues = !isAsync || quirks.fromAwaitsAsyncValues;
  let isPulling = false;

  async function pullValues() {
    isPulling = true;
    try {
      for (let hasRoom = true; hasRoom;) {
        const result = isAsync ? await iterator.next() : iterator.next();
        if (result.done) return void stream.push(null);
        const value = awaitsValues && typeof result.value?.then === 'function' ? await result.value : result.value;
        if (value === null) throw nullValue();
        hasRoom = stream.push(value);
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  function close(error, done) {
    const finish = (outcome) => tick(stream, 'has closed its iterator', () => done(outcome));
    const merge = (thrown) => (quirks.fromKeepsDestroyOption ? combineErrors(error, thrown) : thrown || error);
    then(
      closeIterator(iterator, error),
      () => finish(error),
      (thrown) => finish(merge(thrown)),
    );
  }

  const ownDestroy = quirks.fromKeepsDestroyOption ? stream._destroy : Readable.prototype._destroy;
  stream._read = () => isPulling || pullValues();
  stream._destroy = (error, done) => ownDestroy.call(stream, error, (own) => close(own || error, done));
  return stream;
}

module.exports = function from(source, options, Class = Readable) {
  if (typeof source === 'string' || source instanceof require('buffer').Buffer) {
    const read = function () {
      this.push(source);
      this.push(null);
    };
    return new Class({ objectMode: true, ...options, read });
  }
  const newStream = () => new Class({ objectMode: true, highWaterMark: 1, ...options });
  if (source?.[Symbol.asyncIterator]) return fromIterator(source[Symbol.asyncIterator](), true, newStream());
  if (source?.[Symbol.iterator]) return fromIterator(source[Symbol.iterator](), false, newStream());
  throw require('internal/errors').invalidArgType('iterable', ['Iterable'], source);
};
