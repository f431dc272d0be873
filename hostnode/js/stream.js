'use strict';

const { Stream } = require('internal/streams/base');
const { Duplex, PassThrough, Transform } = require('internal/streams/duplex');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = require('internal/streams/kinds');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('internal/streams/options');
const { Readable } = require('internal/streams/readable');
const { Writable } = require('internal/streams/writable');
const { promisify } = require('internal/util/callbacks');

function pipeline(...stages) {
  require('internal/validate').validateFunction(stages.at(-1), 'streams[stream.length - 1]');
  const callback = stages.pop();
  return require('internal/streams/pipeline').runPipeline(stages, {}, callback);
}

const finished = (...args) => require('internal/streams/finished').finished(...args);

for (const method of [pipeline, finished]) {
  Object.defineProperty(method, promisify.custom, {
    enumerable: true,
    get: () => require('stream/promises')[method.name],
  });
}

module.exports = Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  duplexPair: (options) => require('internal/streams/pair')(options),
  pipeline,
  addAbortSignal: (signal, stream) => require('internal/streams/abort').addAbortSignal(signal, stream),
  finished,
  destroy: (stream, error) => require('internal/streams/abort').destroy(stream, error),
  compose: (...stages) => require('internal/streams/compose').compose(...stages),
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  Stream,
});
