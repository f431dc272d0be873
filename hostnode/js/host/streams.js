'use strict';
// Where Node's web streams depart from the standard, and what it leaves open.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/web-streams');
const { labelled, nextTick } = require('internal/scheduling');

const of = (owner, keys) => keys.split(' ').map((key) => `${owner}.${key}`);

function takesPrimitive(value, argument) {
  if (value === null && /options|strategy/i.test(argument)) return true;
  return !quirks.checksDictionaries && argument !== 'options' && !(value === null && argument === 'source');
}

function checkLateWrite(state) {
  if (!quirks.lateWriteFailsIn.includes(state)) return;
  if (!quirks.lateWriteAsserts) refuse('writing to a WritableStream while its sink closes, on this version');
  throw require('host/stream-errors')('assertion');
}

// Node would detach the memory of every small Buffer, or throw, depending on its version.
function checkTransfer(view) {
  if (require('internal/messaging/marks').isMarkedAsUntransferable(view.buffer))
    refuse('a Buffer from the shared pool in a stream of bytes');
}

module.exports = {
  ...quirks.shared,
  adoptsByobRead: true,
  decoderTerminates: true,
  drainsQueueBlindly: true,
  ignoresFalsyCallbacks: true,
  teeForgetsPulls: true,
  textStreamsLackTag: true,
  memberOrders: {
    ReadableStream: [...of('strategy', 'size highWaterMark'), 'source.type'],
    valueSource: of('source', 'start pull cancel'),
    byteSource: of('source', 'start pull cancel autoAllocateChunkSize'),
    WritableStream: ['sink.type', ...of('strategy', 'size highWaterMark'), ...of('sink', 'start write close abort')],
    TransformStream: [
      ...of('transformer', 'readableType writableType start'),
      ...of('readableStrategy', 'highWaterMark size'),
      ...of('writableStrategy', 'highWaterMark size'),
      ...of('transformer', quirks.shared.cancelsTransformers ? 'transform flush cancel' : 'transform flush'),
    ],
  },
  checkLateWrite,
  checkTransfer,
  takesPrimitive,
  classOfView: (view) => view.constructor,
  makeView: (View, args) => (View.isBuffer ? View.from(...args) : undefined),
  deferTeeClose: (close) => labelled('tee closes its branches', () => nextTick(close)),
  newIterator: (...args) => require('internal/web-streams/iterator')(...args),
  newPipe: (...args) => new (require('internal/web-streams/pipes')[quirks.pipe])(...args),
  ...(quirks.from && { sourceOfIterable: (iterable) => require('internal/web-streams/from')[quirks.from](iterable) }),
};
