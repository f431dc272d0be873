'use strict';
// How Node words the errors of web streams. `call` is as in ['ReadableStream', 'tee'].

const { guessedWords } = require('engine/runtime');
const errors = require('internal/errors');
const quirks = require('internal/quirks/web-streams');

const { coded, invalidArgType, invalidArgValue } = errors;

const invalidState = (text) => coded(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${text}`);
const outOfRange = (name, value) => coded(RangeError, 'ERR_INVALID_ARG_VALUE', invalidArgValue(name, value).message);
const shown = (given, number) => (quirks.errorsShowGivenNumber ? given : number);
const unknownWords = (text) => new TypeError(guessedWords(text));

const STATES = {
  __proto__: null,
  secondReader: 'ReadableStream is locked',
  secondByobReader: 'ReadableStream is locked',
  cancelLocked: 'ReadableStream is locked',
  pipeFromLocked: 'The ReadableStream is locked',
  pipeToLocked: 'The WritableStream is locked',
  pipeToClosed: 'Destination WritableStream is closed',
  noStreamToRead: 'The reader is not attached to a stream',
  enqueueEnded: 'Controller is already closed',
  closeEnded: 'Controller is already closed',
  emptyChunk: 'chunk ArrayBuffer is zero-length or detached',
  emptyView: 'View or Viewed ArrayBuffer is zero-length or detached',
  detachedTarget: 'Destination ArrayBuffer is detached',
  detachedView: 'Viewed ArrayBuffer is detached',
  staleRequest: 'This BYOB request has been invalidated',
  closeMidElement: 'Partial read',
  tooFewBytes: 'ReadableStream closed',
  secondWriter: 'WritableStream is locked',
  sinkLocked: 'WritableStream is locked',
  closeEndedSink: 'WritableStream is closed',
  writeEnded: 'WritableStream is closed',
  noStreamToWrite: 'Writer is not bound to a WritableStream',
  releasedWhileWriting: 'Mismatched WritableStreams',
  terminated: 'TransformStream has been terminated',
  enqueueEndedTransform: 'Unable to enqueue',
};

// Node makes each of these once.
const RELEASES = {
  __proto__: null,
  readerReleased: invalidState('Reader released'),
  readInterrupted: invalidState('Releasing reader'),
  writerReleased: invalidState('Writer has been released'),
};

const endedBytes = (call, isRequested) =>
  invalidState(`${isRequested ? 'Controller' : 'ReadableStream'} is already closed`);
const badCount = (text) => (call, count) =>
  call?.[1] === 'respond' ? invalidArgValue('bytesWritten', count) : invalidState(text);
const badView = (call, view) => outOfRange('view', view);

const MAKERS = {
  receiver: ([Class]) => errors.invalidThis(Class),
  illegalConstructor: errors.illegalConstructor,
  notObject: (call, name, value) =>
    name === 'source' && !quirks.checksDictionaries
      ? invalidArgValue(name, 'Object', value)
      : invalidArgType(name, 'Object', value),
  notFunction(call, name, value) {
    if (name.endsWith('.size')) return invalidArgType('strategy.size', 'Function', value);
    if (name === 'transformer.start') return unknownWords('start is not a function');
    if (name.endsWith('.start') || !quirks.checksDictionaries)
      return new TypeError('Bind must be called on a function');
    return invalidArgType(name, 'Function', value);
  },
  notInstance: (call, name, value, Class) => invalidArgType(name, Class, value),
  notView: (call, name, value) => invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value),
  sourceType: (call, type) => invalidArgValue('source.type', type),
  reservedType: (call, name, value) => outOfRange(name === 'sink.type' ? 'type' : name, value),
  highWaterMark: (call, ...mark) => outOfRange('strategy.highWaterMark', shown(...mark)),
  sizeOfBytes: (call, size) => outOfRange('strategy.size', size),
  noAllocation: () => invalidArgValue('source.autoAllocateChunkSize', 0),
  missingMark: () => coded(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required'),
  chunkSize: (call, ...size) => outOfRange('size', shown(...size)),
  readerMode: (call, mode) => invalidArgValue('options.mode', mode),
  notBytes: (call, stream) => invalidArgValue('stream', stream, 'must be a byte stream'),

  nothingToIterate: (call, value) =>
    new TypeError(`Cannot read properties of ${value} (reading 'Symbol(Symbol.asyncIterator)')`),
  notIterable: (call, value) =>
    coded(TypeError, 'ERR_ARG_NOT_ITERABLE', require('engine/inspect').format('%s must be iterable', value)),
  iteratorResult: (call, what) =>
    invalidState(
      what === 'iterator'
        ? 'The iterator method must return an object'
        : `The promise returned by the iterator.${what}() method must fulfill with an object`,
    ),

  enqueueEndedBytes: endedBytes,
  closeEndedBytes: endedBytes,
  minTooSmall: (call, least) => invalidArgValue('options.min', least, 'must be greater than 0'),
  minTooLarge: (call, least, view) =>
    errors.outOfRange('options.min', `<= view.${view.length === undefined ? 'byteLength' : 'length'}`, least),
  noBytes: badCount('View is zero-length'),
  bytesAfterClose: badCount('View is not zero-length'),
  tooManyBytes: (call, count) => outOfRange('bytesWritten', count),
  misplacedView: badView,
  otherBuffer: badView,

  closeTwice: ([Class]) =>
    invalidState(`Failure ${Class === 'WritableStream' ? 'closing' : 'to close'} WritableStream`),
  notBytesToDecode(call, chunk) {
    if (chunk === undefined && quirks.decoderChecksForUndefined) return invalidArgType('chunk', 'string', chunk);
    if (quirks.decoderNamesInputType) return invalidArgType('input', ['ArrayBuffer', 'ArrayBufferView'], chunk);
    const message = 'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
    return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  },
  assertion: () =>
    coded(
      Error,
      'ERR_INTERNAL_ASSERTION',
      'This is caused by either a bug in Node.js or incorrect usage of Node.js internals.\n' +
        'Please open an issue with this stack trace at https://github.com/nodejs/node/issues\n',
    ),
};

module.exports = function streamError(fault, call, ...details) {
  return RELEASES[fault] ?? (fault in STATES ? invalidState(STATES[fault]) : MAKERS[fault](call, ...details));
};
