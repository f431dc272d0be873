'use strict';
// Questions about anything that looks like a stream. Node answers null where a question does not apply.

const { kLife, kRead, kWrite } = require('internal/streams/common');

// What an HTTP message is: 'server request', 'server response', 'client request' or 'client response'.
const kRole = Symbol('role');
// Marks what was told to be destroyed and does not say so itself.
const kGivenUp = Symbol('given up');

const has = (object, ...methods) => methods.every((name) => typeof object?.[name] === 'function');

const isStream = (object) => Boolean(object?.[kLife]) || has(object, 'on', 'write') || has(object, 'on', 'pipe');
const canRead = (object) => has(object, 'on', 'pipe') && (!object[kWrite] || object[kRead]?.enabled === true);
const canWrite = (object) => has(object, 'on', 'write') && (!object[kRead] || object[kWrite]?.enabled !== false);
const isClientRequest = (object) => has(object, 'setHeader', 'abort');
const isAsyncIterable = (object) => has(object, Symbol.asyncIterator);
const isIterable = (object) => isAsyncIterable(object) || has(object, Symbol.iterator);

// The name of a web stream's class. Asking loads no library.
function webKindOf(object) {
  const tag = isStream(object) ? undefined : object?.[Symbol.toStringTag];
  if (tag === 'ReadableStream' || tag === 'WritableStream') return tag;
  return typeof object?.readable === 'object' && typeof object.writable === 'object' && !isStream(object)
    ? 'TransformStream'
    : undefined;
}

const isWebSide = (object) => webKindOf(object) !== undefined && webKindOf(object) !== 'TransformStream';

// What lies behind a web stream, if Node's functions can see that.
function webStateOf(object) {
  if (!isWebSide(object)) return undefined;
  const isShown = webKindOf(object) === 'ReadableStream' || require('internal/quirks/web-streams').writableTellsState;
  return isShown ? require('internal/web-streams/stages').stateOf(object) : undefined;
}

function checkStream(stream) {
  if (isStream(stream) || isWebSide(stream)) return;
  throw require('internal/errors').invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
}

const isDestroyed = (stream) => (isStream(stream) ? Boolean(stream.destroyed || stream[kGivenUp]) : null);
const errorOf = (stream) => stream[kLife]?.errored ?? null;

// Whether everything has been read or written, even if the event that says so is still to come.
function isReadOut(stream) {
  const side = stream[kRead];
  return canRead(stream) && Boolean(side) && !errorOf(stream) && (side.endEmitted || (side.ended && side.length === 0));
}

function isWrittenOut(stream) {
  if (!canWrite(stream)) return false;
  const side = stream[kWrite];
  return stream.writableFinished === true || (Boolean(side) && !errorOf(stream) && side.ended && side.length === 0);
}

const hasEmittedEnd = (stream) => canRead(stream) && !errorOf(stream) && stream[kRead]?.endEmitted === true;

function isReadable(stream) {
  if (webKindOf(stream) === 'ReadableStream') return webStateOf(stream).state === 'readable';
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && canRead(stream) && stream.readable;
}

function isWritable(stream) {
  if (webKindOf(stream) === 'WritableStream' && webStateOf(stream)) return webStateOf(stream).state === 'writable';
  if (typeof stream?.writable !== 'boolean') return null;
  return !isDestroyed(stream) && canWrite(stream) && stream.writable && stream.writableEnded !== true;
}

const isClosed = (stream) => (stream.closed ?? stream._closed) === true;

function willEmitClose(stream) {
  const life = stream[kLife];
  return life ? life.autoDestroy && life.emitClose && !life.closed : stream[kRole] === 'server response';
}

module.exports = {
  kGivenUp,
  kRole,
  canRead,
  canWrite,
  checkStream,
  errorOf,
  has,
  hasEmittedEnd,
  isAsyncIterable,
  isClientRequest,
  isClosed,
  isDestroyed,
  isDisturbed: (stream) =>
    Boolean(webStateOf(stream)?.isDisturbed || stream?.readableDidRead || stream?.readableAborted),
  isErrored: (stream) => Boolean(webStateOf(stream)?.state === 'errored' || stream?.[kLife]?.errorEmitted),
  isIterable,
  isReadOut,
  isReadable,
  isStream,
  isWebSide,
  isWritable,
  isWrittenOut,
  webKindOf,
  willEmitClose,
};
