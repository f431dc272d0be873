'use strict';
// When Node's bodies and blobs give their chunks, and when it reads those of a stream.

const { refuse } = require('engine/runtime');
const { ByteController } = require('engine/streams/byte-controller');
const { Deferred, adopt, invoke, later, markHandled, upon } = require('engine/streams/promises');
const { promiseResult } = require('engine/streams/readers');
const quirks = require('internal/quirks/fetch');
const { labelled, setImmediate } = require('internal/scheduling');

const LABEL = "a body's stream goes on";

function checkModelled(what) {
  if (!quirks.hasBodyStreams) refuse(`${what} on this version`);
}

// A pull lasts until the parts are ahead of the reads.
function openBlob(chunks, start = undefined) {
  checkModelled('the stream of a Blob');
  // Going from one part to the next is a step of its own.
  const steps = chunks.flatMap((part, i) => (i === 0 ? [part] : [undefined, part]));
  const wait = (next) =>
    quirks.blobStreamTakesImmediates
      ? labelled("a Blob's stream goes on", () => setImmediate(next))
      : later(LABEL, next);
  function readOn(controller, pulled) {
    if (controller.stream.state !== 'readable') return;
    if (steps.length === 0) {
      pulled.resolve(controller.end());
      return;
    }
    const part = steps.shift();
    if (part?.length > 0) controller.enqueue(part.slice());
    wait(() => (controller.desiredSize < 0 ? pulled.resolve() : readOn(controller, pulled)));
  }
  function pull(controller) {
    const pulled = new Deferred();
    readOn(controller, pulled);
    return pulled.promise;
  }
  return new ByteController().start({ start, pull: (controller) => invoke('pull', pull, undefined, controller) });
}

function openBytes(body, start) {
  const controller = new ByteController();
  const fill = () => body.bytes.length > 0 && controller.enqueue(body.bytes.slice());
  if (!quirks.bodyIsQueuedAtOnce) {
    const pull = () => {
      fill();
      later(LABEL, () => controller.end());
      return adopt();
    };
    return controller.start({ start, pull: () => invoke('pull', pull) });
  }
  const stream = controller.start({ start });
  fill();
  start()(() => controller.end());
  return stream;
}

function openBody(body, startOf) {
  checkModelled('the stream of a body');
  if (body.source === 'network') return require('internal/web-streams/fetched')(body);
  if (body.source === 'blob') return openBlob(body.chunks, startOf(body));
  if (body.source === 'bytes' || body.source === 'data URL') return openBytes(body, startOf(body));
  return refuse(`the stream of a body from a ${body.source}`);
}

function checkStreamBody(init) {
  checkModelled('a body that is a stream');
  if (require('internal/streams/kinds').isDisturbed(init)) throw require('host/web-errors').unusableStream();
}

function openIterable(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  const controller = new ByteController();
  const take = ({ done, value }) => {
    if (done) return later(LABEL, () => controller.end());
    const bytes = new Uint8Array(require('buffer').Buffer.from(value));
    if (bytes.length > 0) return controller.enqueue(bytes);
    return quirks.bodyIsQueuedAtOnce ? pull() : undefined;
  };
  const pull = quirks.bodyIsQueuedAtOnce ? () => iterator.next().then(take) : async () => take(await iterator.next());
  const cancel = quirks.bodyIsQueuedAtOnce ? () => iterator.return() : async () => void (await iterator.return());
  return controller.start({
    start: () => invoke('start', quirks.bodyIsQueuedAtOnce ? undefined : adopt),
    pull: () => invoke('pull', pull),
    cancel: () => invoke('cancel', cancel),
  });
}

function readAll(reader, label, finish) {
  const [chunks, result] = [[], new Deferred()];
  const wait = (count, next) => (count === 0 ? next() : later(`${label} goes on`, () => wait(count - 1, next)));
  // Up to Node 22, the outcome passes through three async functions.
  const settle = (outcome) =>
    wait(quirks.afterLastRead, () => {
      try {
        result.resolve(outcome());
      } catch (error) {
        result.reject(error);
      }
    });
  const fail = (error) =>
    settle(() => {
      throw error;
    });
  function take({ done, value }) {
    if (done) return settle(() => finish(chunks));
    if (value?.[Symbol.toStringTag] !== 'Uint8Array') return fail(new TypeError('Received non-Uint8Array chunk'));
    chunks.push(value);
    return read();
  }
  const read = () =>
    void upon(
      promiseResult((request) => reader.read(request)),
      `${label} goes on`,
      take,
      fail,
    );
  read();
  return result.promise;
}

// A request that is made from another gets its chunks through an identity transform.
function handOn(stream) {
  const { TransformState } = require('engine/streams/transform-state');
  const identity = new TransformState({
    transform: (chunk) => invoke('transform', () => identity.enqueue(chunk)),
    flush: () => adopt(),
    cancel: () => adopt(),
  });
  identity.begin();
  markHandled(require('host/streams').newPipe(stream, identity.writable, {}).start());
  return identity.readable;
}

module.exports = {
  checkStreamBody,
  copyChunk: quirks.cloneCopiesChunks
    ? (chunk) => require('engine/structured-clone').structuredClone(chunk)
    : undefined,
  handOn,
  openBlob,
  openBody,
  openIterable,
  readAll,
};
