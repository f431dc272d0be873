'use strict';
// ReadableStream. https://streams.spec.whatwg.org/#rs-class

const { exposeController } = require('engine/streams/controllers');
const {
  checkDictionary,
  defineStreamClass,
  readArguments,
  readMembers,
  readables,
  streamError,
  writables,
} = require('engine/streams/interfaces');
const { invoke, markHandled, promising } = require('engine/streams/promises');
const { ReaderState } = require('engine/streams/readable-state');
const { ValueController } = require('engine/streams/source-controller');
const host = require('host/streams');

const callOf = (method) => ['ReadableStream', method];

function newController(members, call) {
  const [mark, size] = [members['strategy.highWaterMark'], members['strategy.size']];
  if (members['source.type'] === undefined) return new ValueController(mark, size);
  const allocation = members['source.autoAllocateChunkSize'];
  if (size !== undefined) throw streamError('sizeOfBytes', call, size);
  if (allocation === 0) throw streamError('noAllocation', call);
  return new (require('engine/streams/byte-controller').ByteController)(mark, allocation);
}

function pipe(source, destination, options, call) {
  checkDictionary(options, 'options', call);
  const settings = {
    preventAbort: Boolean(options?.preventAbort),
    preventCancel: Boolean(options?.preventCancel),
    preventClose: Boolean(options?.preventClose),
    signal: options?.signal,
  };
  if (settings.signal !== undefined && !require('engine/abort').isAbortSignal(settings.signal)) {
    throw streamError('notInstance', call, 'options.signal', settings.signal, 'AbortSignal');
  }
  if (source.reader !== undefined) throw streamError('pipeFromLocked', call);
  if (destination.writer !== undefined) throw streamError('pipeToLocked', call);
  return host.newPipe(source, destination, settings).start();
}

class ReadableStream {
  constructor(source = undefined, strategy = undefined) {
    const [given, call] = [{ source, strategy }, [readables.name]];
    const members = readArguments(given, call);
    const rest = host.memberOrders[members['source.type'] === 'bytes' ? 'byteSource' : 'valueSource'];
    Object.assign(members, readMembers(rest, given, call));
    const controller = newController(members, call);
    const exposed = exposeController(controller);
    controller.stream.exposed = readables.attach(this, controller.stream);
    controller.start({
      start: () => invoke('start', members['source.start'], source, exposed),
      pull: () => invoke('pull', members['source.pull'], source, exposed),
      cancel: (reason) => invoke('cancel', members['source.cancel'], source, reason),
    });
  }

  static from(iterable) {
    return exposeReadable(new ValueController(0).start(host.sourceOfIterable(iterable)));
  }

  get locked() {
    return readables.of(this, 'locked').reader !== undefined;
  }

  cancel(reason = undefined) {
    return promising(() => {
      const stream = readables.of(this, 'cancel');
      if (stream.reader !== undefined) throw streamError('cancelLocked', callOf('cancel'));
      return stream.cancel(reason);
    });
  }

  getReader(options = undefined) {
    const [stream, call] = [readables.of(this, 'getReader'), callOf('getReader')];
    checkDictionary(options, 'options', call);
    const mode = options?.mode;
    if (mode !== undefined && `${mode}` !== 'byob') throw streamError('readerMode', call, mode);
    return require('engine/streams/readers').newReader(stream, call, mode !== undefined);
  }

  pipeThrough(pair, options = undefined) {
    const [source, call] = [readables.of(this, 'pipeThrough'), callOf('pipeThrough')];
    const output = readables.from(pair?.readable, 'transform.readable', call);
    markHandled(pipe(source, writables.from(pair.writable, 'transform.writable', call), options, call));
    return output.exposed;
  }

  pipeTo(destination, options = undefined) {
    return promising(() => {
      const [source, call] = [readables.of(this, 'pipeTo'), callOf('pipeTo')];
      return pipe(source, writables.from(destination, 'transform.writable', call), options, call);
    });
  }

  tee() {
    return require('engine/streams/tee').tee(readables.of(this, 'tee')).map(exposeReadable);
  }

  values(options = undefined) {
    const [stream, call] = [readables.of(this, 'values'), callOf('values')];
    checkDictionary(options, 'options', call);
    const preventCancel = Boolean(options?.preventCancel);
    return host.newIterator(new ReaderState(stream, call), preventCancel);
  }
}

if (host.sourceOfIterable === undefined) delete ReadableStream.from;
else Object.defineProperty(ReadableStream, 'from', { enumerable: true });
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});
defineStreamClass(ReadableStream, (instance) => {
  const { reader, state, controller } = readables.of(instance);
  return { locked: reader !== undefined, state, supportsBYOB: Boolean(controller.isBytes) };
});

// The object that snippets get for a stream that a library has made.
function exposeReadable(stream) {
  return (stream.exposed ??= readables.attach(Object.create(ReadableStream.prototype), stream));
}

module.exports = { ReadableStream, exposeReadable };
