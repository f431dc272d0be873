'use strict';
// Operations that open a file, use it and close it. Given a descriptor, they only use it.

const native = require('native/fs');
const quirks = require('internal/quirks/io');
const { isDescriptor, toBytes, toDescriptor, toFlags, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { SAME_REQUEST } = require('internal/fs/call');

const OPEN_AND_CLOSE = 2;
// How much is read at a time where the size is not known.
const BLIND_READ = 8192;
const REGULAR_FILE = 0o100000;

// Descriptors are not for fs.promises: a FileHandle's call has its route by now.
const takesDescriptor = (call, file) => isDescriptor(file) && (call.form !== 'promise' || call.route !== 'plain');

// Checks the arguments of open, and returns work that opens the file, lets `use` work on the descriptor, and closes it.
function withFile(call, path, flag, mode, inOneRequest, use) {
  call.route = inOneRequest ? 'oneRequest' : 'opening';
  const args = [toPath(path), toFlags(flag), toMode(mode, 0o666)];
  return function* work() {
    yield;
    const fd = native.open(...args, false);
    if (!inOneRequest) closeInOwnRequest(call);
    try {
      return yield* use(fd);
    } finally {
      native.close(fd);
    }
  };
}

function closeInOwnRequest(call) {
  call.route = 'closing';
  call.idleRequests = 1;
}

// When Node stops reading shows once a file changes after its size was taken.
function* readChunks(call, fd, size, encoding, before) {
  const { form } = call;
  const chunk = form === 'sync' ? Infinity : quirks.readChunk[form];
  const isBlind = form === 'sync' && quirks.syncTextIgnoresSize && /^utf-?8$/.test(encoding);
  const ignoresSize = isBlind || size === 0 || (form === 'promise' && quirks.promiseReadsUntilEmpty);
  const stopsShort = form === 'promise' && !before && size <= chunk && quirks.promiseStopsAtShortRead(size);
  const parts = [];
  for (let total = 0; ignoresSize || total < size;) {
    yield before;
    const part = native.readUpTo(fd, Math.min(chunk, ignoresSize ? Math.max(size, BLIND_READ) : size - total));
    if (part.byteLength === 0) break;
    parts.push(part);
    total += part.byteLength;
    if (stopsShort) break;
  }
  return parts.length === 1 ? parts[0] : native.join(parts);
}

function readFile(call, file, given) {
  const { encoding, flag, signal, buffer } = toOptions(given);
  if (buffer !== undefined) require('engine/runtime').refuse('the buffer option of fs.readFile');
  if (call.form !== 'sync' && call.failIfAborted(signal)) return undefined;
  call.conversions.push((content) => {
    if (!encoding) return require('buffer').Buffer.from(content);
    return require('internal/buffer/encodings').decode(new Uint8Array(content), encoding);
  });

  function sizeOf(fd) {
    const { mode, size } = native.fstat(fd);
    call.charge('byte', size);
    return mode & REGULAR_FILE ? size : 0;
  }
  if (takesDescriptor(call, file)) {
    const fd = toDescriptor(file);
    return function* work() {
      call.watch(signal, [1]);
      if (quirks.readFileClosesDescriptor && call.form === 'callback') call.idleRequests = OPEN_AND_CLOSE;
      yield;
      return yield* readChunks(call, fd, sizeOf(fd), encoding);
    };
  }
  const isShort = quirks.wholeFileInOneRequest;
  const checkpoints = call.form === 'promise' ? [1, 2] : [2];
  return withFile(call, file, flag || 'r', undefined, isShort, function* use(fd) {
    call.watch(signal, isShort ? [1] : checkpoints);
    yield isShort ? SAME_REQUEST : undefined;
    const size = sizeOf(fd);
    const staysShort = isShort && (call.form === 'sync' || size <= quirks.readChunk[call.form]);
    if (isShort && !staysShort) {
      closeInOwnRequest(call);
      call.watch(signal, checkpoints);
    }
    return yield* readChunks(call, fd, size, encoding, staysShort ? SAME_REQUEST : undefined);
  });
}

// What each request writes.
function split(call, bytes) {
  if (call.form !== 'promise') return [bytes];
  const parts = [];
  for (let at = 0; at < bytes.length; at += quirks.promiseWriteChunk) {
    parts.push(bytes.subarray(at, at + quirks.promiseWriteChunk));
  }
  return parts;
}

const isIterable = (data) =>
  typeof data === 'object' &&
  !ArrayBuffer.isView(data) &&
  Boolean(data?.[Symbol.iterator] ?? data?.[Symbol.asyncIterator]);

const isListOfChunks = (data) =>
  Array.isArray(data) && data.every((chunk) => typeof chunk === 'string' || ArrayBuffer.isView(chunk));

// Whether the snippet's code may run between the requests that write the data.
const isLazy = (data) => !quirks.stringifiesAnyData && isIterable(data) && !isListOfChunks(data);

function toChunks(call, data, encoding) {
  if (call.form !== 'promise' || quirks.stringifiesAnyData || !isIterable(data)) {
    return [toBytes(data, encoding, 'data', call.form)];
  }
  if (isLazy(data)) require('engine/runtime').refuse(`${call.name} of a stream or an iterator`);
  return data.map((chunk) => toBytes(chunk, encoding));
}

function put(call, file, data, given, defaultFlag) {
  const { encoding, flag, mode, signal, flush } = toOptions(given);
  const chunks = toChunks(call, data, encoding);
  if (call.form !== 'sync' && call.failIfAborted(signal)) return undefined;

  if (typeof data !== 'string') call.lent = chunks;
  const flushes = quirks.writeFileCanFlush && flush ? 1 : 0;
  const parts = chunks.flatMap((bytes) => split(call, bytes));
  function* writeTo(fd, before) {
    for (const bytes of parts) {
      yield before;
      call.charge('byte', bytes.length);
      native.write(fd, bytes, -1);
    }
  }
  if (takesDescriptor(call, file)) {
    const fd = toDescriptor(file);
    return function* work() {
      yield* writeTo(fd);
      if (call.form !== 'promise') call.idleRequests = flushes;
    };
  }

  const isShort = quirks.wholeFileInOneRequest && !flushes && parts.length <= 1 && !Array.isArray(data);
  return withFile(call, file, flag || defaultFlag, mode, isShort, function* use(fd) {
    call.watch(signal, [1]);
    yield* writeTo(fd, isShort ? SAME_REQUEST : undefined);
    call.idleRequests += flushes;
  });
}

const writeFile = (call, file, data, options) => put(call, file, data, options, 'w');
const appendFile = (call, file, data, options) => put(call, file, data, options, 'a');

function truncate(call, path, length = 0) {
  if (isDescriptor(path) && call.form !== 'promise') require('engine/runtime').refuse('fs.truncate of a descriptor');
  require('internal/validate').validateInteger(length, 'len');
  return withFile(call, path, 'r+', undefined, false, function* use(fd) {
    if (call.form === 'promise' && !quirks.promiseTruncateCloses) call.idleRequests = 0;
    yield;
    native.ftruncate(fd, Math.max(length, 0));
  });
}

module.exports = { appendFile, isLazy, readFile, truncate, writeFile };
