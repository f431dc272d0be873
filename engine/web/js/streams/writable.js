'use strict';
// WritableStream, its writer and its controller. https://streams.spec.whatwg.org/#ws-class

const { Slots, defineStreamClass, readArguments, streamError, writables } = require('engine/streams/interfaces');
const { invoke, promising } = require('engine/streams/promises');
const { WritableState, WriterState } = require('engine/streams/writable-state');

const writers = new Slots('WritableStreamDefaultWriter');
const controllers = new Slots('WritableStreamDefaultController');

function unlocked(receiver, method) {
  const stream = writables.of(receiver, method);
  if (stream.writer !== undefined) throw streamError('sinkLocked', [writables.name, method]);
  return stream;
}

function close(stream, call) {
  if (stream.isClosing) throw streamError('closeTwice', call);
  return stream.close();
}

class WritableStream {
  constructor(sink = undefined, strategy = undefined) {
    const members = readArguments({ sink, strategy }, [writables.name]);
    const stream = new WritableState(members['strategy.highWaterMark'], members['strategy.size']);
    const controller = controllers.attach(Object.create(WritableStreamDefaultController.prototype), stream);
    stream.exposed = writables.attach(this, stream);
    stream.start({
      start: () => invoke('start', members['sink.start'], sink, controller),
      write: (chunk) => invoke('write', members['sink.write'], sink, chunk, controller),
      close: () => invoke('close', members['sink.close'], sink),
      abort: (reason) => invoke('abort', members['sink.abort'], sink, reason),
    });
  }

  get locked() {
    return writables.of(this, 'locked').writer !== undefined;
  }

  abort(reason = undefined) {
    return promising(() => unlocked(this, 'abort').abort(reason));
  }

  close() {
    return promising(() => close(unlocked(this, 'close'), [writables.name, 'close']));
  }

  getWriter() {
    const writer = new WriterState(writables.of(this, 'getWriter'), [writables.name, 'getWriter']);
    return writers.attach(Object.create(WritableStreamDefaultWriter.prototype), writer);
  }
}

function attached(receiver, ...member) {
  const writer = writers.of(receiver, member[0]);
  if (writer.stream === undefined) throw streamError('noStreamToWrite', [writers.name, ...member]);
  return writer;
}

class WritableStreamDefaultWriter {
  constructor(stream) {
    const call = [writers.name];
    writers.attach(this, new WriterState(writables.from(stream, 'stream', call), call));
  }

  get closed() {
    return promising(() => writers.of(this, 'closed').closed.promise);
  }

  get desiredSize() {
    return attached(this, 'desiredSize', 'getter').stream.desiredSize;
  }

  get ready() {
    return promising(() => Object.assign(writers.of(this, 'ready'), { isReadyStale: false }).ready.promise);
  }

  abort(reason = undefined) {
    return promising(() => attached(this, 'abort').stream.abort(reason));
  }

  close() {
    return promising(() => close(attached(this, 'close').stream, [writers.name, 'close']));
  }

  releaseLock() {
    const writer = writers.of(this, 'releaseLock');
    if (writer.stream !== undefined) writer.release();
  }

  write(chunk = undefined) {
    // Only the checks reject: Node can throw from the write itself.
    const writer = writers.find(this);
    return writer?.stream ? writer.write(chunk) : promising(() => attached(this, 'write'));
  }
}

class WritableStreamDefaultController {
  constructor() {
    throw streamError('illegalConstructor', [controllers.name]);
  }

  get signal() {
    return controllers.of(this, 'signal').abortion.signal;
  }

  error(reason = undefined) {
    controllers.of(this, 'error').error(reason);
  }
}

defineStreamClass(WritableStream, (instance) => ({ locked: instance.locked, state: writables.of(instance).state }));
defineStreamClass(WritableStreamDefaultController, (instance) => ({ stream: controllers.of(instance).exposed }));
defineStreamClass(WritableStreamDefaultWriter, (instance) => {
  const { closed, ready, desiredSize } = instance;
  return { stream: writers.of(instance).stream.exposed, close: closed, ready, desiredSize };
});

// The object that snippets get for a stream that a library has made.
function exposeWritable(stream) {
  return (stream.exposed ??= writables.attach(Object.create(WritableStream.prototype), stream));
}

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, exposeWritable };
