'use strict';
// The bodies of requests and responses. https://fetch.spec.whatwg.org/#body-mixin
//
// A body is { bytes, source, isUsed }. Its source decides how long reading takes: 'none', 'bytes', 'blob', 'form',
// 'data URL', 'blob URL' or 'network'. A fetched body has its `signal`, and a body and its clones share a `tee`.
// A clone has its `original`.

const { bytesOf, decodeText, encode, isBufferSource } = require('engine/bytes');
const { Promise, refuse } = require('engine/runtime');
const network = require('host/network');
const web = require('host/web');

const errors = () => require('host/web-errors');

function newBody(bytes, source, fields) {
  const body = { bytes, source, isUsed: false, ...fields };
  network.openBody(body);
  return body;
}

// Returns { bytes, source, type }. https://fetch.spec.whatwg.org/#concept-bodyinit-extract
function extract(init) {
  if (init === undefined || init === null) return { bytes: new Uint8Array(0), source: 'none' };
  if (isBufferSource(init)) return { bytes: bytesOf(init).slice(), source: 'bytes' };
  const tag = init[Symbol.toStringTag];
  if (tag === 'Blob' || tag === 'File') {
    return { bytes: require('engine/blob').blobBytes(init), source: 'blob', type: init.type || undefined };
  }
  // Nothing receives a form, so it is never serialised.
  if (tag === 'FormData') return { bytes: new Uint8Array(0), source: 'form', type: 'multipart/form-data' };
  if (init[Symbol.asyncIterator]) refuse('a body that is a stream');
  const essence = tag === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: encode(`${init}`), source: 'bytes', type: `${essence};charset=UTF-8` };
}

function bodyFrom(init, headers, ownType) {
  const { bytes, source, type } = extract(init);
  if (type !== undefined && !headers.has('content-type')) headers.set('content-type', ownType ?? type);
  return newBody(bytes, source);
}

function cloneBody(body, className) {
  if (body.isUsed) throw errors().cloneOfUsedBody(className);
  if (body.source === 'none') return body;
  body.tee ??= { isDrained: false };
  return newBody(body.bytes, body.source, { ...body, original: body });
}

// https://fetch.spec.whatwg.org/#concept-body-consume-body
function consume(body, call, convert) {
  const label = `${call[0].toLowerCase()}.${call[1]}()`;
  return new Promise((resolve, reject) => {
    if (body.isUsed) throw errors().bodyUsed(call);
    if (body.source === 'form') refuse('reading a body made from FormData');
    const { signal } = body;
    body.isUsed = body.source !== 'none';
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
      try {
        resolve(convert(body.bytes));
      } catch (error) {
        reject(error);
      }
    });
  });
}

// Printing is all that works on it.
function streamOf(body) {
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
      return slots.of(this).body.source === 'none' ? null : require('engine/network').standIn(`${name}.body`);
    },
    get bodyUsed() {
      return slots.of(this).body.isUsed;
    },
    ...(web.hasTextStream && { textStream: () => refuse(`${name}.textStream`) }),
    formData: () => refuse(`${name}.formData`),
  };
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

module.exports = { bodyFrom, cloneBody, defineBody, extract, newBody, streamOf };
