'use strict';
// When Node settles the promises of fetch, bodies and blobs. Each function that waits returns a way to cancel.

const { kUnstoppable, listenersOf } = require('engine/event-listeners');
const { startBody } = require('engine/fetch/start');
const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/fetch');
const { labelled, nextTick, queueMicrotask } = require('internal/scheduling');
const native = require('native/network');

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const DEFAULT_LISTENER_LIMIT = 10;
const RAISED_LISTENER_LIMIT = 1500;

// The work that Node's streams do for one call, as a chain of waits.
class Chain {
  #label;
  #isCancelled = false;
  #cancelWait;

  constructor(label) {
    this.#label = label;
  }

  #guard = (next) => () => this.#isCancelled || next();

  cancel = () => {
    this.#isCancelled = true;
    this.#cancelWait?.();
  };

  microtasks(count, next) {
    if (count === 0) return next();
    const hop = this.#guard(() => this.microtasks(count - 1, next));
    return labelled(`${this.#label} goes on`, () => queueMicrotask(hop));
  }

  tick(next) {
    labelled(`${this.#label} reads from the socket`, () => nextTick(this.#guard(next)));
  }

  packet(next) {
    this.#cancelWait = native.awaitBody(`body for ${this.#label}`, next);
  }
}

function after(count, label, done) {
  const chain = new Chain(label);
  chain.microtasks(count, done);
  return chain.cancel;
}

function send(label, request, answerTo, done) {
  const { protocol, hostname } = request.address;
  const cancel =
    protocol === 'http:' && LOOPBACK.includes(hostname) && require('internal/http/fetch-client')(request, done);
  if (cancel) return cancel;
  if (request.body.source === 'stream') refuse("sending a stream to any but the snippet's own server");
  const answer = answerTo(request);
  if (answer.route === 'remote') return native.send(`response to ${label}`, answer.latency, () => done(answer));
  return after(quirks.localFetch + quirks.wrapper, label, () => done(answer));
}

function microtasksFor({ source, bytes, tee }) {
  if (tee !== undefined) return quirks.bodies.bytes;
  return quirks.bodies[source === 'bytes' && bytes.length === 0 ? 'empty' : source];
}

function openBody(body) {
  if (body.source === 'network') {
    body.headersCame ??= native.now();
    const chain = new Chain('the response');
    if (quirks.socketFlowsAtOnce) chain.microtasks(1, () => chain.tick(() => (body.hasFlowed = true)));
    return;
  }
  if (body.source !== 'none') startBody(body);
}

// Whether a 'read' or a 'clone' of the body is too involved to be counted, and takes a real stream.
function needsStream({ source, incoming }, use) {
  if (!quirks.hasBodyStreams) return false;
  if (use === 'read') return source === 'blob';
  return incoming !== undefined || ['bytes', 'blob', 'data URL'].includes(source);
}

function readSocket(body, label, done) {
  const chain = new Chain(label);
  const [before, afterwards] = quirks.socketBody;
  const finish = () => chain.microtasks(afterwards + (body.tee ? 1 : 0), done);
  let waits = body.incoming ? 3 : 2;
  const join = () => --waits === 0 && finish();
  // The body from a server of the snippet's own comes when that sends it.
  body.incoming?.whenWhole((bytes) => {
    body.bytes = bytes;
    join();
  });
  chain.microtasks(before, join);
  if (body.hasFlowed) join();
  else chain.tick(() => (body.mayLag && native.bodyLags(body.headersCame, label) ? chain.packet(join) : join()));
  return chain.cancel;
}

function readBody(body, label, done) {
  const isShared = body.tee !== undefined && !body.tee.isDrained;
  if (isShared && !quirks.hasBodyStreams) refuse('reading a cloned body on this version');
  if (isShared && body.source !== 'network') refuse(`reading a cloned body from a ${body.source}`);
  if (body.source === 'network' && !body.tee?.isDrained) return readSocket(body, label, done);
  const counts = microtasksFor(body) ?? refuse(`${label} of a body from a ${body.source}`);
  return after(counts[body.hasStarted || body.tee?.isDrained ? 1 : 0], label, done);
}

function failRead(body, label, hasBegun, fail) {
  if (body.source !== 'network') refuse(`aborting the body from a ${body.source}`);
  after(hasBegun ? quirks.abortDuringRead : quirks.readAfterAbort, label, fail);
}

function readBlob({ chunks }, method, done) {
  // Node 18 joins many parts in the thread pool.
  if (!quirks.blobReadsByChunk && chunks.length >= 4) refuse('reading a Blob of four parts or more on this version');
  const toBuffer = quirks.blobReadsByChunk ? Math.max(2 * chunks.length - 1, 0) : 0;
  after(toBuffer + (method === 'arrayBuffer' ? 0 : 1), `blob.${method}()`, done);
}

// Node's fetch is a listener like any other, and raises the signal's limit of them.
function onAbort(signal, abort) {
  const listeners = listenersOf(signal);
  if (listeners.limit === DEFAULT_LISTENER_LIMIT) listeners.setLimit(RAISED_LISTENER_LIMIT);
  signal.addEventListener('abort', abort, { once: true, [kUnstoppable]: true });
  return () => signal.removeEventListener('abort', abort);
}

module.exports = {
  objectUrls: new Map(),
  objectUrlPrefix: () => 'nodedata:',
  loadLibrary: native.loadLibrary,
  failFetch: (fail) => after(quirks.wrapper, 'fetch', fail),
  failRead,
  needsStream,
  onAbort,
  openBody,
  readBlob,
  readBody,
  send,
};
