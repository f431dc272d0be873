'use strict';
// When a browser's bodies and blobs give their chunks, and when it reads those of a stream.

const { concat } = require('engine/bytes');
const { doubt, refuse } = require('engine/runtime');
const { ByteController } = require('engine/streams/byte-controller');
const { Deferred, adopt, later } = require('engine/streams/promises');
const tasks = require('internal/tasks');
const quirks = require('network/quirks');
const { Transfer } = require('network/waits');

const errors = () => require('host/web-errors');

// The bytes come in one task and the end in another. `arrive(done)` waits for the bytes, and returns a way to cancel.
function openInTasks(bytes, what, arrive, start = undefined) {
  const ending = new Transfer('networking');
  let cancelArrival;
  function pull(controller) {
    const pulled = new Deferred();
    const end = () => pulled.resolve(controller.end());
    const deliver = () => pulled.resolve(controller.enqueue(bytes.slice()));
    doubt(`how a browser cuts ${what} into chunks, and in which tasks it gives them, varies from run to run`);
    if (cancelArrival) ending.wait('task', `the stream of ${what} ends`, end, tasks.createStep);
    else cancelArrival = arrive(bytes.length > 0 ? deliver : end);
    return pulled.promise;
  }
  function cancel() {
    cancelArrival?.();
    ending.cancel();
  }
  return new ByteController().start({ start, pull, cancel });
}

function fromMemory(what) {
  return (done) => {
    const transfer = new Transfer('networking');
    transfer.wait('memory', `the stream of ${what} gets a chunk`, done, tasks.createStep);
    return transfer.cancel;
  };
}

function openFetched(body) {
  const network = require('host/network');
  const stream = openInTasks(
    body.bytes,
    'a body',
    (done) => network.readBody(body, 'response.body', done),
    startAtOnce,
  );
  const abort = () => stream.controller.error(body.signal.reason);
  if (body.signal?.aborted) abort();
  else if (body.signal) network.onAbort(body.signal, abort);
  return stream;
}

const startAtOnce = () => (onStarted) => onStarted();

function openBody(body, startOf) {
  if (body.source === 'form') refuse('the stream of a body made from FormData');
  if (body.arrival !== undefined) return openFetched(body);
  if (!quirks.bodyStreamIsSynchronous || body.source !== 'bytes' || body.tee) {
    return openInTasks(body.bytes, 'a body', fromMemory('a body'), startOf(body));
  }
  function pull(controller) {
    if (body.bytes.length > 0) controller.enqueue(body.bytes.slice());
    controller.end();
    return adopt();
  }
  return new ByteController().start({ start: startOf(body), pull });
}

function readAll(reader, label, finish) {
  const [chunks, result] = [[], new Deferred()];
  const inTask = (wait, what, step) =>
    new Transfer('networking').wait(wait, `${label} ${what}`, step, tasks.createStep);
  const goOn = (step) =>
    quirks.readsStreamInTasks ? inTask('task', 'reads on', step) : later(`${label} goes on`, step);
  const settle = (step) => inTask(quirks.bodyWaits.bytes, 'has the body', step);
  const fail = (error) => settle(() => result.reject(error));
  function conclude() {
    try {
      result.resolve(finish(chunks));
    } catch (error) {
      result.reject(error);
    }
  }
  function take(chunk) {
    if (chunk?.[Symbol.toStringTag] !== 'Uint8Array') {
      if (quirks.readsStreamInTasks) reader.stream.cancel(errors().chunkNotBytes());
      return fail(errors().chunkNotBytes());
    }
    chunks.push(chunk.slice());
    return read();
  }
  const read = () =>
    reader.read({
      chunk: (chunk) => goOn(() => take(chunk)),
      close: () => goOn(() => settle(conclude)),
      error: () => goOn(() => fail(errors().streamFailed())),
    });
  if (quirks.readsStreamInTasks) {
    doubt('in which tasks Firefox reads the stream of a body is not modelled exactly');
    goOn(read);
  } else read();
  return result.promise;
}

module.exports = {
  copyChunk: (chunk) => require('engine/structured-clone').structuredClone(chunk),
  handOn: () => refuse('a request made from one whose body is a stream'),
  openBlob: (chunks) => openInTasks(concat(chunks), 'a Blob', fromMemory('a Blob')),
  openBody,
  readAll,
};
