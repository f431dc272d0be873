'use strict';
// The bodies of requests and responses. https://fetch.spec.whatwg.org/#body-mixin
//
// A body is { bytes, source, isUsed }. Its source decides how long reading takes: 'none', 'bytes', 'blob', 'form',
// 'data URL', 'blob URL', 'network' or 'stream'. A fetched body has its `signal`, and a body and its clones share a
// `tee`. A clone has its `original`. A body has a `stream` if it is made from one, or once a snippet has asked for it.
// With `readsFromStream`, only that stream has its bytes.

const { bytesOf, decodeText, encode, isBufferSource } = require('engine/bytes');
const { Promise, refuse } = require('engine/runtime');
const network = require('host/network');
const web = require('host/web');

const errors = () => require('host/web-errors');
const streams = () => require('engine/fetch/body-stream');

const isDisturbed = (body) => body.isUsed || body.stream?.isDisturbed === true;
const isUnusable = (body) => isDisturbed(body) || body.stream?.reader !== undefined;

function newBody(bytes, source, fields) {
  const body = { bytes, source, isUsed: false, ...fields };
  network.openBody(body);
  return body;
}

// It keeps the bytes of the body that it comes from, which are what a request sends.
function streamBody(stream, { bytes, source } = { bytes: new Uint8Array(0), source: 'stream' }) {
  return { bytes, source, isUsed: false, stream, readsFromStream: true };
}

// Returns { bytes, source, type }, and a blob's `chunks`.
// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
function extract(init) {
  if (init === undefined || init === null) return { bytes: new Uint8Array(0), source: 'none' };
  if (isBufferSource(init)) return { bytes: bytesOf(init).slice(), source: 'bytes' };
  const tag = init[Symbol.toStringTag];
  if (tag === 'Blob' || tag === 'File') {
    const { blobBytes, blobs } = require('engine/blob');
    return { bytes: blobBytes(init), chunks: blobs.of(init).chunks, source: 'blob', type: init.type || undefined };
  }
  // Nothing receives a form, so it is never serialised.
  if (tag === 'FormData') return { bytes: new Uint8Array(0), source: 'form', type: 'multipart/form-data' };
  const essence = tag === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: encode(`${init}`), source: 'bytes', type: `${essence};charset=UTF-8` };
}

function bodyFrom(init, headers, call, ownType = undefined) {
  const takesStreams = call[0] === 'Response' || !web.lacksRequestStreams;
  const stream = takesStreams && init?.[Symbol.asyncIterator] ? streams().streamFrom(init, call) : undefined;
  if (stream !== undefined) return streamBody(stream);
  const { bytes, chunks, source, type } = extract(init);
  if (type !== undefined && !headers.has('content-type')) headers.set('content-type', ownType ?? type);
  return newBody(bytes, source, { chunks });
}

function cloneBody(body, className) {
  if (isUnusable(body)) throw errors().cloneOfUsedBody(className);
  if (body.source === 'none') return body;
  if (body.stream !== undefined || network.needsStream?.(body, 'clone'))
    return streamBody(streams().teeBody(body), body);
  body.tee ??= { isDrained: false };
  return newBody(body.bytes, body.source, { ...body, original: body });
}

// The body of a request that is made from another.
function takeBody(from, call) {
  if (from === undefined || from.source === 'none') return newBody(new Uint8Array(0), 'none');
  if (isUnusable(from)) refuse('a request made from one whose body is used');
  const isPiped = call[0] === 'Request' && (from.readsFromStream || network.needsStream?.(from, 'clone'));
  if (isPiped || from.source === 'stream') return streamBody(streams().handOn(from), from);
  markUsed(from);
  return newBody(from.bytes, from.source, { chunks: from.chunks });
}

function markUsed(body) {
  body.isUsed = body.source !== 'none';
  if (body.stream !== undefined) streams().markTaken(body);
}

// https://fetch.spec.whatwg.org/#concept-body-consume-body
function consume(body, call, convert) {
  const label = `${call[0].toLowerCase()}.${call[1]}()`;
  const needsStream = body.readsFromStream || network.needsStream?.(body, 'read');
  if (needsStream && !isUnusable(body)) return streams().readWhole(body, label, convert);
  return new Promise((resolve, reject) => {
    if (isUnusable(body)) throw errors().bodyUsed(call, !isDisturbed(body));
    if (body.source === 'form') refuse('reading a body made from FormData');
    const { signal } = body;
    markUsed(body);
    if (signal?.aborted) {
      network.failRead(body, label, false, () => reject(errors().readAfterAbort(signal.reason)));
      return;
    }
    const abort = () => {
      cancel();
      network.failRead(body, label, true, () => reject(signal.reason));
    };
    const forgetSignal = signal && network.onAbort(signal, abort);
    const cancel = network.readBody(body, label, () => {
      forgetSignal?.();
      if (body.tee) body.tee.isDrained = true;
      body.isRead = true;
      body.onRead?.();
      try {
        resolve(convert(body.bytes));
      } catch (error) {
        reject(error);
      }
    });
  });
}

// What is printed for a body, which does not take a stream.
function printedStreamOf(body) {
  if (body.stream !== undefined) return streams().exposedStreamOf(body);
  const fields = { locked: body.isUsed, state: body.isUsed ? 'closed' : 'readable', supportsBYOB: true };
  const print = (depth, options) => `ReadableStream ${require('engine/inspect').inspect(fields, options)}`;
  return body.source === 'none' ? null : { [Symbol.for('nodejs.util.inspect.custom')]: print };
}

function toBlob(bytes, headers) {
  const type = headers.get('content-type') ?? '';
  return new (require('engine/blob').Blob)([bytes], {
    type: web.blobTypeKeepsSpaces ? type : type.replace(/; +/g, ';'),
  });
}

const { parse } = JSON;
const CONVERTERS = {
  blob: toBlob,
  arrayBuffer: (bytes) => bytes.slice().buffer,
  text: decodeText,
  json: (bytes) => parse(decodeText(bytes)),
  ...(!web.lacksBytesMethod && { bytes: (bytes) => bytes.slice() }),
};

// The state of an instance has `body` and `headers`.
function defineBody({ name, prototype }, slots) {
  const members = {
    get body() {
      const { body } = slots.of(this);
      return body.source === 'none' ? null : streams().exposedStreamOf(body);
    },
    get bodyUsed() {
      return isDisturbed(slots.of(this).body);
    },
    ...(web.hasTextStream && { textStream: () => refuse(`${name}.textStream`) }),
    formData: () => refuse(`${name}.formData`),
  };
  if (name === 'Request' && web.lacksRequestStreams) delete members.body;
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
  for (const [method, convert] of Object.entries(CONVERTERS)) {
    Object.assign(prototype, {
      [method]() {
        const { body, headers } = slots.of(this);
        return consume(body, [name, method], (bytes) => convert(bytes, headers));
      },
    });
  }
}

module.exports = { bodyFrom, cloneBody, defineBody, extract, newBody, printedStreamOf, takeBody };
