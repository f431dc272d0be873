'use strict';
// Operations that open a file, use it and close it. Given a descriptor, they only use it.

const native = require('native/fs');
const quirks = require('internal/quirks/io');
const { isDescriptor, toBytes, toFlags, toMode, toOptions, toPath } = require('internal/fs/arguments');

const OPEN_AND_CLOSE = 2;
const REGULAR_FILE = 0o100000;

// Descriptors are not for fs.promises: a FileHandle's call has its route by now.
const takesDescriptor = (call, file) => isDescriptor(file) && (call.form !== 'promise' || call.route !== 'plain');

function open(call, path, flag, mode, inOneRequest) {
  call.route = inOneRequest ? 'oneRequest' : 'opening';
  const fd = native.open(toPath(path), toFlags(flag), toMode(mode, 0o666), false);
  if (!inOneRequest) call.route = 'closing';
  return fd;
}

function thenClose(fd, work) {
  return () => {
    try {
      return work();
    } finally {
      native.close(fd);
    }
  };
}

// A request for the size, and then one for each chunk.
function countReads(call, size) {
  if (call.form === 'sync') return 0;
  const chunks = Math.ceil(size / quirks.readChunk[call.form]);
  return 1 + (quirks.promiseReadsUntilEmpty && call.form === 'promise' ? chunks + 1 : Math.max(chunks, 1));
}

function readFile(call, file, given) {
  const { encoding, flag, signal, buffer } = toOptions(given);
  if (buffer !== undefined) require('engine/runtime').refuse('the buffer option of fs.readFile');
  if (call.form !== 'sync' && call.failIfAborted(signal)) return undefined;

  const isBorrowed = takesDescriptor(call, file);
  const isShort = quirks.wholeFileInOneRequest && !isBorrowed;
  const fd = isBorrowed ? file : open(call, file, flag || 'r', undefined, isShort);
  const { mode, size } = native.fstat(fd);
  const close = () => isBorrowed || native.close(fd);
  function read() {
    const content = native.readRest(fd);
    if (!encoding) return require('buffer').Buffer.from(content);
    return require('internal/buffer/encodings').decode(new Uint8Array(content), encoding);
  }

  call.charge('byte', size);
  const reads = countReads(call, mode & REGULAR_FILE ? size : 0);
  if (isBorrowed) {
    const extra = quirks.readFileClosesDescriptor && call.form === 'callback' ? OPEN_AND_CLOSE : 0;
    call.watch(signal, [1], close);
    return call.andThen(reads + extra, read);
  }
  if (isShort && reads <= 2) {
    call.watch(signal, [1], () => {});
    return thenClose(fd, read)();
  }
  call.route = 'closing';
  call.watch(signal, call.form === 'promise' ? [1, 2] : [2], close);
  // The request that opens a file also tells its size, where small ones take only that request.
  return call.andThen(OPEN_AND_CLOSE + reads - (isShort ? 1 : 0), thenClose(fd, read));
}

function countWrites(call, bytes) {
  return call.form === 'promise' ? Math.ceil(bytes.length / quirks.promiseWriteChunk) : 1;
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

  for (const bytes of chunks) call.charge('byte', bytes.length);
  const flushes = quirks.writeFileCanFlush && flush ? 1 : 0;
  const writes = chunks.reduce((sum, bytes) => sum + countWrites(call, bytes), 0);
  const writeTo = (fd) => () => chunks.forEach((bytes) => native.write(fd, bytes, -1));
  if (takesDescriptor(call, file)) {
    call.requests = writes + (call.form === 'promise' ? 0 : flushes);
    return writeTo(file)();
  }

  const isShort = quirks.wholeFileInOneRequest && !flushes && writes <= 1 && !Array.isArray(data);
  const fd = open(call, file, flag || defaultFlag, mode, isShort);
  if (isShort) {
    call.watch(signal, [1], () => {});
    return thenClose(fd, writeTo(fd))();
  }
  call.watch(signal, [1], () => native.close(fd));
  return call.andThen(OPEN_AND_CLOSE + writes + flushes, thenClose(fd, writeTo(fd)));
}

const writeFile = (call, file, data, options) => put(call, file, data, options, 'w');
const appendFile = (call, file, data, options) => put(call, file, data, options, 'a');

function truncate(call, path, length = 0) {
  if (isDescriptor(path) && call.form !== 'promise') require('engine/runtime').refuse('fs.truncate of a descriptor');
  require('internal/validate').validateInteger(length, 'len');
  const fd = open(call, path, 'r+', undefined, false);
  const requests = call.form === 'promise' && !quirks.promiseTruncateCloses ? 2 : 3;
  call.andThen(
    requests,
    thenClose(fd, () => native.ftruncate(fd, Math.max(length, 0))),
  );
}

module.exports = { appendFile, isLazy, readFile, truncate, writeFile };
