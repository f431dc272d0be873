'use strict';
// Where each browser's streams depart from the standard, and what it leaves open.

const { name } = require('native/profile');

const of = (owner, keys) => keys.split(' ').map((key) => `${owner}.${key}`);

const DEPARTURES = {
  chromium: {
    adoptedResults: [],
    transformerStartsWithPromise: true,
    blockedWriteReturnsRejection: true,
    commitsEachTarget: true,
    iteratorAdoptsCancel: true,
    iteratorWaitsForReturn: true,
    takesPrimitive: (value, argument) => (argument === 'options') === (value === null),
    memberOrders: {
      ReadableStream: [...of('strategy', 'size highWaterMark'), 'source.type'],
      valueSource: of('source', 'pull cancel start'),
      byteSource: of('source', 'autoAllocateChunkSize cancel pull start type'),
      WritableStream: [...of('strategy', 'size highWaterMark'), ...of('sink', 'type write close abort start')],
      TransformStream: [
        ...of('writableStrategy', 'size highWaterMark'),
        ...of('readableStrategy', 'size highWaterMark'),
        ...of('transformer', 'writableType readableType transform flush start'),
      ],
    },
  },
  firefox: {
    adoptedResults: ['start'],
    iteratorAwaitsChunks: true,
    reactionsReturnPromises: true,
    sourceOfIterable: (iterable) => require('engine/streams/from').sourceOfIterable(iterable),
    takesPrimitive: (value, argument) => value === null && /options|strategy/i.test(argument),
    memberOrders: {
      ReadableStream: [
        ...of('strategy', 'highWaterMark size'),
        ...of('source', 'autoAllocateChunkSize cancel pull start type'),
      ],
      valueSource: [],
      byteSource: [],
      WritableStream: [...of('strategy', 'highWaterMark size'), ...of('sink', 'abort close start type write')],
      TransformStream: [
        ...of('writableStrategy', 'highWaterMark size'),
        ...of('readableStrategy', 'highWaterMark size'),
        ...of('transformer', 'flush readableType start transform writableType'),
      ],
    },
  },
};

module.exports = {
  ...DEPARTURES[name],
  newIterator: (...args) => require('engine/streams/iterator').newIterator(...args),
  newPipe: (...args) => new (require('streams/pipes')[name])(...args),
};
