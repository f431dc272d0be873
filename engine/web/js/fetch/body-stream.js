'use strict';
// A body as a ReadableStream. Most bodies are read whole and never get one, so it is made when a snippet asks.
// When its chunks come is up to the host's library host/body-streams.

const { concat } = require('engine/bytes');
const { ByteController } = require('engine/streams/byte-controller');
const { readables } = require('engine/streams/interfaces');
const { exposeReadable } = require('engine/streams/readable');
const { ReaderState } = require('engine/streams/readable-state');
const host = require('host/body-streams');

// A start that ends when it would have, had the stream been made with the body.
function startOf(body) {
  return () => (onStarted) => (body.hasStarted === false ? body.onStart.push(onStarted) : onStarted());
}

// Shows that the body is being read whole, which takes no stream.
function markTaken(body) {
  const { stream } = body;
  const reader = new ReaderState(stream);
  stream.isDisturbed = true;
  body.onRead = () => reader.stream.state === 'readable' && stream.close();
  if (body.isRead) body.onRead();
}

function streamOf(body) {
  if (body.stream !== undefined) return body.stream;
  if (body.isUsed) {
    body.stream = new ByteController().start({ start: () => (onStarted) => onStarted() });
    markTaken(body);
  } else body.stream = host.openBody(body, startOf);
  return body.stream;
}

// Returns the stream that a body is made from, or undefined if the host takes the value for text.
function streamFrom(init, call) {
  host.checkStreamBody?.(init);
  const stream = readables.find(init) ?? host.openIterable?.(init);
  if (stream?.isDisturbed || stream?.reader) throw require('host/web-errors').unusableStream(call);
  return stream;
}

// Returns the stream of the clone.
function teeBody(body) {
  const [own, other] = require('engine/streams/tee').tee(streamOf(body), undefined, host.copyChunk);
  Object.assign(body, { stream: own, readsFromStream: true });
  return other;
}

// Returns a promise of what `convert` makes of all the bytes.
function readWhole(body, label, convert) {
  const reader = new ReaderState(streamOf(body));
  return host.readAll(reader, label, (chunks) => convert(concat(chunks)));
}

const exposedStreamOf = (body) => exposeReadable(streamOf(body));
const streamOfBlob = ({ chunks }) => exposeReadable(host.openBlob(chunks));
const handOn = (body) => host.handOn(streamOf(body));

module.exports = { exposedStreamOf, handOn, markTaken, readWhole, streamFrom, streamOf, streamOfBlob, teeBody };
