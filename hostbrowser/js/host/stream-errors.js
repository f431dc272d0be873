'use strict';
// How each browser words the errors of streams. `call` is as in host/web-errors.

const { guessedWords } = require('engine/runtime');
const errors = require('host/errors');
const { within } = require('host/web-errors');
const { name: browser } = require('native/profile');

const RANGE_ERRORS =
  `highWaterMark sizeOfBytes reservedType chunkSize minTooLarge tooManyBytes misplacedView otherBuffer
  ${browser === 'chromium' ? 'sourceType' : ''}`.split(/\s+/);

// For a message that does not name the call.
const bare = (text) => ({ text });
const keyOf = (name) => name.split('.')[1];
const isObject = (value) => Object(value) === value;

function chromiumWords() {
  const locked = (Class) => `${Class} constructor can only accept readable streams that are not yet locked to a reader`;
  const unmonitored = (lock) => `This ${lock} has been released and cannot be used to monitor the stream's state`;
  const closeRequested = 'Cannot close a readable stream that has already been requested to be closed';
  const enqueueEnded = (call, isRequested, state) =>
    isRequested
      ? 'Cannot enqueue a chunk into a readable stream that is closed or has been requested to be closed'
      : `Cannot enqueue a chunk into ${state === 'errored' ? 'an errored' : 'a closed'} readable stream`;
  const WRITER_USES = { write: 'written to', close: 'closed', abort: 'aborted' };
  return {
    notObject: (call, name, value) => value === null && name !== 'init' && 'Cannot convert undefined or null to object',
    notFunction(call, name) {
      if (keyOf(name) === 'size') return "A queuing strategy's size property must be a function";
      return !name.startsWith('source') && `${name.replace('sink', 'underlyingSink')} must be a function or undefined`;
    },
    notInstance: (call, name, value, Class) =>
      call[1] !== 'pipeThrough' && name !== 'options.signal' && `parameter 1 is not of type '${Class}'.`,
    notView: "parameter 1 is not of type 'ArrayBufferView'.",
    sourceType: 'Invalid type is specified',
    reservedType: (call, name) => `Invalid ${keyOf(name)} ${name === 'sink.type' ? 'is' : 'was'} specified`,
    highWaterMark: "A queuing strategy's highWaterMark property must be a nonnegative, non-NaN number",
    sizeOfBytes: 'Cannot create byte stream with size() defined on the strategy',
    noAllocation: 'autoAllocateChunkSize cannot be 0',
    missingMark:
      "Failed to read the 'highWaterMark' property from 'QueuingStrategyInit': Required member is undefined.",
    chunkSize: "The return value of a queuing strategy's size function must be a finite, non-NaN, non-negative number",

    notBytes: 'Cannot use a BYOB reader with a non-byte stream',
    secondReader: locked('ReadableStreamDefaultReader'),
    secondByobReader: locked('ReadableStreamBYOBReader'),
    cancelLocked: 'Cannot cancel a locked stream',
    pipeFromLocked: 'Cannot pipe a locked stream',
    pipeToLocked: ([, method]) =>
      method === 'pipeTo' ? 'Cannot pipe to a locked stream' : "parameter 1's 'writable' is locked",
    pipeToClosed: 'Destination stream closed',
    noStreamToRead: ([, method]) =>
      `This readable stream reader has been released and cannot be used to ${method === 'read' ? 'read from' : method} its previous owner stream`,
    readerReleased: unmonitored('readable stream reader'),
    readInterrupted: (call, isByob) => `Releasing ${isByob ? 'BYOB' : 'Default'} reader`,
    enqueueEnded,
    closeEnded: (call, isRequested) => (isRequested ? closeRequested : 'Cannot close an errored readable stream'),

    emptyChunk: 'chunk is empty',
    enqueueEndedBytes: (call, isRequested) => (isRequested ? 'close requested already' : 'stream is not readable'),
    closeEndedBytes: (call, isRequested) =>
      isRequested ? closeRequested : 'Cannot close a readable stream that is not readable',
    emptyView: 'This readable stream reader cannot be used to read as the view has byte length equal to 0',
    minTooSmall: (call, least) => least === 0 && 'min cannot be 0',
    minTooLarge: "min cannot be larger than view's length",
    noBytes: ([, method]) => method === 'respond' && 'bytes written is 0',
    bytesAfterClose: ([, method]) => method === 'respond' && 'bytes written is not 0',
    tooManyBytes: 'available read buffer is too small for specified number of bytes',
    staleRequest: 'Cannot respond to an invalidated ReadableStreamBYOBRequest',
    otherBuffer: 'buffer byte lengths are not equal',
    closeMidElement: 'Cannot close while responding',
    tooFewBytes: bare('close requested'),

    secondWriter: 'Cannot create writer when WritableStream is locked',
    sinkLocked: ([, method]) => `Cannot ${method} a locked stream`,
    closeTwice: ([Class]) =>
      Class === 'WritableStream'
        ? 'Cannot close a closed or closing stream'
        : 'Cannot close a writable stream that has already been requested to be closed',
    closeEndedSink: (call, state) => `Cannot close a ${state.toUpperCase()} writable stream`,
    writeEnded: (call, state) => `Cannot write to a ${state === 'closed' ? 'CLOSED' : 'closing'} writable stream`,
    noStreamToWrite: ([, member]) =>
      `This writable stream writer has been released and cannot be ${WRITER_USES[member] ?? 'used to get the desiredSize'}`,
    writerReleased: unmonitored('writable stream writer'),
    terminated: 'The transform stream has been terminated',
    enqueueEndedTransform: enqueueEnded,
    notBytesToDecode: "The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.",
  };
}

function firefoxWords() {
  function ended(isRequested, state) {
    if (state === 'readable') return 'has already been requested to close';
    return state === 'closed' ? 'is already closed' : 'has errored';
  }
  const enqueueEnded = (call, ...how) => `Cannot enqueue into a stream that ${ended(...how)}.`;
  const SINK_LOCKED = { abort: 'Canceled Locked Stream', close: 'Can not close locked stream' };
  return {
    notObject: (call, name) => /^(source|sink|transformer)$/.test(name) && 'Argument 1 is not an object.',
    notInstance: (call, name, value, Class) =>
      call[1] !== 'pipeThrough' &&
      name !== 'options.signal' &&
      `Argument 1 ${isObject(value) ? `does not implement interface ${Class}` : 'is not an object'}.`,
    notView: (call, name, value) => !isObject(value) && 'Argument 1 is not an object.',
    reservedType: (call, name) =>
      name === 'sink.type'
        ? "Implementation preserved member 'type'"
        : `\`${keyOf(name)}\` is unsupported and preserved for future use`,
    highWaterMark: 'Invalid highWaterMark',
    sizeOfBytes: "Implementation preserved member 'size'",
    noAllocation: 'autoAllocateChunkSize can not be zero.',
    missingMark: "Missing required 'highWaterMark' member of QueuingStrategyInit.",
    chunkSize: (call) =>
      call?.[1] === 'write' ? bare('WritableStreamDefaultController.write: invalid size') : 'invalid size',

    notBytes: 'Trying to read with incompatible controller',
    secondReader([, method]) {
      const text = `Cannot ${method ? 'get' : 'create'} a new reader for a readable stream already locked by another reader.`;
      return method === 'values'
        ? bare(`Asynchronous iterator initialization steps for ReadableStream failed: ${text}`)
        : text;
    },
    secondByobReader: 'Trying to read locked stream',
    cancelLocked: 'Cannot cancel a stream locked by a reader.',
    pipeFromLocked: 'Cannot pipe from a locked stream.',
    pipeToLocked: 'Cannot pipe to a locked stream.',
    pipeToClosed: 'Cannot pipe to closed stream',
    noStreamToRead([Class, method]) {
      if (method === 'read' && Class.includes('BYOB')) return 'Reader has undefined stream';
      return `${method === 'read' ? 'Reading' : 'Canceling'} is not possible after calling releaseLock.`;
    },
    readerReleased: (call, state) => (state === 'readable' ? 'Releasing lock on readable stream' : 'Lock Released'),
    readInterrupted: 'Releasing lock',
    enqueueEnded,
    closeEnded: (call, ...how) => `Cannot close a stream that ${ended(...how)}.`,

    emptyChunk: 'Zero Length View',
    enqueueEndedBytes: (call, isRequested) => (isRequested ? 'close requested' : 'Not Readable'),
    closeEndedBytes: (call, isRequested) =>
      isRequested ? 'Close already requested' : 'Closing un-readable stream controller',
    emptyView: 'Zero Length View',
    minTooSmall: (call, least) =>
      least === 0 && "Zero is not a valid value for 'min' member of ReadableStreamBYOBReaderReadOptions.",
    minTooLarge: "Array length exceeded by 'min' member of ReadableStreamBYOBReaderReadOptions.",
    noBytes: ([, method]) => method === 'respond' && 'bytesWritten 0',
    bytesAfterClose: ([, method]) => method === 'respond' && 'bytesWritten not zero on closed stream',
    tooManyBytes: 'bytesFilled + bytesWritten > byteLength',
    staleRequest: 'Undefined Controller',
    otherBuffer: 'Mismatched buffer byte lengths',
    closeMidElement: bare('Leftover Bytes'),
    tooFewBytes: bare('Close Requested True during Pull Into'),

    secondWriter: 'WritableStream is already locked!',
    sinkLocked: ([, method]) => bare(SINK_LOCKED[method]),
    closeTwice: ([Class]) => (Class === 'WritableStream' ? bare('Stream is already closing') : 'Stream is closing'),
    closeEndedSink: 'Can not close stream after closing or error',
    writeEnded: 'Stream is closed or closing',
    noStreamToWrite: 'Missing stream',
    writerReleased: 'Releasing lock',
    terminated: 'Terminating the stream',
    enqueueEndedTransform: enqueueEnded,
    notBytesToDecode: 'Value could not be converted to any of: ArrayBufferView, ArrayBuffer.',
  };
}

const WORDS = { __proto__: null, ...(browser === 'chromium' ? chromiumWords() : firefoxWords()) };

function returnsPromise([Class, member]) {
  if (Class.endsWith('Controller')) return false;
  return ['abort', 'cancel', 'close', 'closed', 'pipeTo', 'read', 'ready', 'write'].includes(member);
}

// For a fault whose words are not known.
const describe = (fault) => guessedWords(fault.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

module.exports = function streamError(fault, call, ...details) {
  if (fault === 'illegalConstructor') return errors.illegalConstructor(call[0]);
  if (fault === 'receiver') return (returnsPromise(call) ? errors.invalidThisOfPromise : errors.invalidThis)(...call);
  const entry = WORDS[fault];
  const words = (typeof entry === 'function' ? entry(call, ...details) : entry) || describe(fault);
  const message = typeof words === 'object' ? words.text : call ? within(call, words) : words;
  return new (RANGE_ERRORS.includes(fault) ? RangeError : TypeError)(message);
};
