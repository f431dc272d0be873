// The errors of web streams, for each way to misuse one.
const readable = (source, strategy) => new ReadableStream(source, strategy);
const writable = (sink, strategy) => new WritableStream(sink, strategy);
const pause = () => new Promise((resolve) => setTimeout(resolve));
function controllerOf(Class, fields, ...strategies) {
  let controller;
  const stream = new Class({ ...fields, start: (given) => void (controller = given) }, ...strategies);
  return [controller, stream];
}
const values = (use, strategy) => use(...controllerOf(ReadableStream, {}, strategy));
const bytes = (use) => use(...controllerOf(ReadableStream, { type: 'bytes' }));
const transform = (use) => use(...controllerOf(TransformStream));
const after = (value, step) => (step(value), value);
const locked = (stream) => after(stream, (s) => (s.getReader ? s.getReader() : s.getWriter()));
const released = (lock) => after(lock, () => lock.releaseLock());
const closing = (target) => after(target, () => target.close());
const byob = (stream = readable({ type: 'bytes' })) => stream.getReader({ mode: 'byob' });
const asked = (use, View = Uint8Array) =>
  bytes((c, s) => (byob(s).read(new View(4)).catch(() => {}), use(c.byobRequest, c)));
const some = () => new Uint8Array(1);

const misuses = {
  nullSource: () => readable(null),
  numberSource: () => readable(1),
  mark: () => readable({}, { highWaterMark: -1 }),
  nanMark: () => readable({}, { highWaterMark: 'x' }),
  byteSize: () => readable({ type: 'bytes' }, { size() {} }),
  allocation: () => readable({ type: 'bytes', autoAllocateChunkSize: 0 }),
  byobOfValues: () => byob(readable()),
  readerOfNothing: () => new ReadableStreamDefaultReader({}),
  secondReader: () => locked(readable()).getReader(),
  secondNewReader: () => new ReadableStreamDefaultReader(locked(readable())),
  secondByob: () => byob(locked(readable({ type: 'bytes' }))),
  cancelLocked: () => locked(readable()).cancel(),
  teeLocked: () => locked(readable()).tee(),
  valuesLocked: () => locked(readable()).values(),
  pipeFromLocked: () => locked(readable()).pipeTo(writable()),
  pipeToLocked: () => readable().pipeTo(locked(writable())),
  pipeToNothing: () => readable().pipeTo({}),
  pipeToClosed: () => readable().pipeTo(closing(writable())),
  throughFromLocked: () => locked(readable()).pipeThrough(new TransformStream()),
  throughLocked: () => readable().pipeThrough({ readable: readable(), writable: locked(writable()) }),
  readReleased: () => released(readable().getReader()).read(),
  cancelReleased: () => released(readable().getReader()).cancel(),
  closedReleased: () => released(readable().getReader()).closed,
  closedReleasedLate: () => values((c, s) => (c.close(), released(s.getReader()).closed)),
  readReleasing: (reader = readable().getReader()) => after(reader.read(), () => reader.releaseLock()),
  enqueueClosed: () => values((c) => closing(c).enqueue(1)),
  enqueueClosing: () => values((c) => (c.enqueue(1), closing(c).enqueue(1))),
  enqueueErrored: () => values((c) => (c.error(1), c.enqueue(1))),
  enqueueCancelled: () => values((c, s) => (s.cancel(), c.enqueue(1))),
  closeClosed: () => values((c) => closing(c).close()),
  closeClosing: () => values((c) => (c.enqueue(1), closing(c).close())),
  closeErrored: () => values((c) => (c.error(1), c.close())),
  closeCancelled: () => values((c, s) => (s.cancel(), c.close())),
  chunkSize: () => values((c) => c.enqueue(1), { size: () => -1 }),
  newController: () => new ReadableStreamDefaultController(),
  receiver: () => ReadableStream.prototype.getReader.call({}),
  promisedReceiver: () => ReadableStream.prototype.cancel.call({}),
  bytesText: () => bytes((c) => c.enqueue('text')),
  bytesEmpty: () => bytes((c) => c.enqueue(new Uint8Array(0))),
  bytesEnqueueClosed: () => bytes((c) => closing(c).enqueue(some())),
  bytesEnqueueClosing: () => bytes((c) => (c.enqueue(some()), closing(c).enqueue(some()))),
  bytesEnqueueErrored: () => bytes((c) => (c.error(1), c.enqueue(some()))),
  bytesCloseClosed: () => bytes((c) => closing(c).close()),
  bytesCloseClosing: () => bytes((c) => (c.enqueue(some()), closing(c).close())),
  bytesCloseErrored: () => bytes((c) => (c.error(1), c.close())),
  byobText: () => byob().read('text'),
  byobEmpty: () => byob().read(new Uint8Array(0)),
  byobNoMin: () => byob().read(some(), { min: 0 }),
  byobLargeMin: () => byob().read(some(), { min: 2 }),
  byobReleased: () => released(byob()).read(some()),
  byobReleasing: (reader = byob()) => after(reader.read(some()), () => reader.releaseLock()),
  respondNothing: () => asked((request) => request.respond(0)),
  respondTooMuch: () => asked((request) => request.respond(9)),
  respondTwice: () => asked((request) => (request.respond(1), request.respond(1))),
  respondClosed: () => asked((request, c) => (c.close(), request.respond(1))),
  respondOtherView: () => asked((request) => request.respondWithNewView(some())),
  closePartial: () => asked((request, c) => (request.respond(1), c.close()), Uint16Array),
  nullSink: () => writable(null),
  sinkType: () => writable({ type: 'bytes' }),
  sinkMark: () => writable({}, { highWaterMark: -1 }),
  secondWriter: () => locked(writable()).getWriter(),
  writerOfNothing: () => new WritableStreamDefaultWriter({}),
  abortLocked: () => locked(writable()).abort(),
  closeLocked: () => locked(writable()).close(),
  closeTwice: () => closing(writable()).close(),
  closeLate: async (stream = closing(writable())) => (await pause(), stream.close()),
  closeAborted: async (stream = writable()) => (await stream.abort(), stream.close()),
  writerCloseTwice: () => closing(writable().getWriter()).close(),
  writerCloseLate: async (writer = closing(writable().getWriter())) => (await pause(), writer.close()),
  writeClosing: () => closing(writable().getWriter()).write(),
  writeClosed: async (writer = closing(writable().getWriter())) => (await pause(), writer.write()),
  writeReleased: () => released(writable().getWriter()).write(),
  closeReleased: () => released(writable().getWriter()).close(),
  abortReleased: () => released(writable().getWriter()).abort(),
  sizeReleased: () => released(writable().getWriter()).desiredSize,
  readyReleased: () => released(writable().getWriter()).ready,
  writerClosedReleased: () => released(writable().getWriter()).closed,
  writeSize: () => writable({}, { size: () => NaN }).getWriter().write(),
  readableType: () => new TransformStream({ readableType: 'bytes' }),
  writableType: () => new TransformStream({ writableType: 'bytes' }),
  terminated: () => transform((c, s) => (c.terminate(), s.writable.getWriter().closed)),
  enqueueTerminated: () => transform((c) => (c.terminate(), c.enqueue(1))),
  transformEnqueueErrored: () => transform((c) => (c.error(1), c.enqueue(1))),
  strategyWithoutMark: () => new ByteLengthQueuingStrategy({}),
  decodeText: (s = new TextDecoderStream()) => (s.writable.getWriter().write('text').catch(() => {}), s.readable.getReader().read()),
};

(async () => {
  for (const [name, misuse] of Object.entries(misuses)) {
    let how = 'throws';
    try {
      const result = misuse();
      how = 'rejects';
      await Promise.race([result, pause().then(pause)]);
      console.log(name, 'passes');
    } catch (error) {
      console.log(name, how, error.name, error.message);
    }
  }
})();
