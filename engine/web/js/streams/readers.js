'use strict';
// The readers of a ReadableStream. https://streams.spec.whatwg.org/#generic-reader-mixin

const { refuse } = require('engine/runtime');
const { Slots, checkDictionary, defineStreamClass, readables, streamError } = require('engine/streams/interfaces');
const { Deferred, adopt, promising } = require('engine/streams/promises');
const { ReaderState } = require('engine/streams/readable-state');
const host = require('host/streams');

const readers = new Slots('ReadableStreamDefaultReader');
const byobReaders = new Slots('ReadableStreamBYOBReader');

const readResult = (value, done) => (host.resultsStartWithValue ? { value, done } : { done, value });

// Gives `read` a request, and returns the promise of its result.
function promiseResult(read) {
  const result = new Deferred();
  read({
    chunk: (value) => result.resolve(readResult(value, false)),
    close: (view) => result.resolve(readResult(view, true)),
    error: (reason) => result.reject(reason),
  });
  return result.promise;
}

function attached(slots, receiver, method) {
  const reader = slots.of(receiver, method);
  if (reader.stream === undefined) throw streamError('noStreamToRead', [slots.name, method]);
  return reader;
}

function lockForByob(stream, call) {
  if (host.lacksModernByob) refuse('a BYOB reader on this version');
  if (stream.reader === undefined && !stream.controller.isBytes) throw streamError('notBytes', call, stream.exposed);
  return new ReaderState(stream, call, true);
}

class ReadableStreamDefaultReader {
  constructor(stream) {
    const call = [readers.name];
    readers.attach(this, new ReaderState(readables.from(stream, 'stream', call), call));
  }

  read() {
    return promising(() => {
      const reader = attached(readers, this, 'read');
      return promiseResult((request) => reader.read(request));
    });
  }
}

function leastToRead(view, options, call) {
  if (!ArrayBuffer.isView(view)) throw streamError('notView', call, 'view', view);
  checkDictionary(options, 'options', call);
  if (view.byteLength === 0) throw streamError('emptyView', call);
  const least = options?.min ?? 1;
  if (!Number.isSafeInteger(least)) refuse('a read whose min is no whole number');
  if (least <= 0) throw streamError('minTooSmall', call, least);
  if (least > (view.length ?? view.byteLength)) throw streamError('minTooLarge', call, least, view);
  return least;
}

class ReadableStreamBYOBReader {
  constructor(stream) {
    const call = [byobReaders.name];
    byobReaders.attach(this, lockForByob(readables.from(stream, 'stream', call), call));
  }

  read(view, options = undefined) {
    return promising(() => {
      byobReaders.of(this, 'read');
      const least = leastToRead(view, options, [byobReaders.name, 'read']);
      const reader = attached(byobReaders, this, 'read');
      const result = promiseResult((request) => reader.readInto(view, least, request));
      return host.adoptsByobRead ? adopt(result) : result;
    });
  }
}

function defineReader(Class, slots, requestsName) {
  const members = {
    releaseLock() {
      const reader = slots.of(this, 'releaseLock');
      if (reader.stream !== undefined) reader.release();
    },
    get closed() {
      return promising(() => slots.of(this, 'closed').closed.promise);
    },
    cancel(reason = undefined) {
      return promising(() => attached(slots, this, 'cancel').stream.cancel(reason));
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  defineStreamClass(Class, (instance) => {
    const { stream, requests, closed } = slots.of(instance);
    return { stream: stream?.exposed, [requestsName]: requests.length, close: closed.promise };
  });
}

defineReader(ReadableStreamDefaultReader, readers, 'readRequests');
defineReader(ReadableStreamBYOBReader, byobReaders, 'readIntoRequests');

function newReader(stream, call, isByob) {
  return isByob
    ? byobReaders.attach(Object.create(ReadableStreamBYOBReader.prototype), lockForByob(stream, call))
    : readers.attach(Object.create(ReadableStreamDefaultReader.prototype), new ReaderState(stream, call));
}

module.exports = { ReadableStreamBYOBReader, ReadableStreamDefaultReader, newReader, promiseResult, readResult };
