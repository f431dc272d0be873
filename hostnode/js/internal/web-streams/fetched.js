'use strict';
// The stream of a body that comes from a socket. Node reads it from a Readable, through that one's iterator.

const { doubt, refuse } = require('engine/runtime');
const { ByteController } = require('engine/streams/byte-controller');
const { invoke } = require('engine/streams/promises');
const network = require('host/network');
const quirks = require('internal/quirks/fetch');
const { Readable } = require('internal/streams/readable');
const native = require('native/network');

// Pushes the parts that have come, and the others as they do. Returns a way to cancel.
function feed(body, parts) {
  const push = (bytes) => parts.push(bytes && require('buffer').Buffer.from(bytes.slice().buffer));
  if (body.incoming) return body.incoming.follow(push, () => parts.readableLength);
  doubt("how a response's body is cut into chunks is made up, unless it comes from the snippet's own server");
  const deliver = () => [body.bytes, null].forEach(push);
  if (body.mayLag && native.bodyLags(body.headersCame, 'response.body')) {
    return native.awaitBody('body for response.body', deliver);
  }
  deliver();
  return undefined;
}

module.exports = function openFetched(body) {
  const controller = new ByteController();
  const { signal } = body;
  let iterator;
  let stopFeeding;

  // The Readable does nothing that a snippet can see until it is read.
  function next() {
    if (iterator === undefined) {
      const parts = new Readable({ read() {} });
      parts.read(0);
      stopFeeding = feed(body, parts);
      iterator = parts[Symbol.asyncIterator]();
    }
    return iterator.next();
  }

  async function pullPart() {
    const { done, value } = await next();
    if (!controller.isOpen) return;
    if (done) controller.end();
    else controller.enqueue(new Uint8Array(value));
  }

  const awaited = (action) => async () => void (await action());
  const pull = quirks.bodyIsQueuedAtOnce ? pullPart : awaited(awaited(pullPart));
  const stop = () => void (body.incoming ? body.incoming.cancel() : stopFeeding?.());
  const stream = controller.start({
    start: () => (onStarted) => onStarted(),
    pull: () => invoke('pull', pull),
    cancel: () => invoke('cancel', quirks.bodyIsQueuedAtOnce ? stop : awaited(stop)),
  });
  const abort = () => {
    if (quirks.bodyForgetsAbortReason && signal.aborted && body.stream === undefined) {
      refuse('the stream of a body whose request has been aborted, on this version');
    }
    controller.error(signal.reason);
  };
  if (signal?.aborted) abort();
  else if (signal) network.onAbort(signal, abort);
  return stream;
};
