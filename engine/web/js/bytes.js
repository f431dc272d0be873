'use strict';
// Between text and bytes. Encodings go by the names in engine/internal/encoding.

const native = require('engine/encoding');
const { viewOffPool } = require('engine/runtime');

const encode = (text, encoding = 'utf8') => new Uint8Array(native.encode(text, encoding));
const decode = (bytes, encoding = 'utf8') => native.decode(bytes, encoding);

// https://encoding.spec.whatwg.org/#utf-8-decode
function decodeText(bytes) {
  const text = decode(bytes);
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}

const isBufferSource = (value) => ArrayBuffer.isView(value) || value instanceof ArrayBuffer;

// The bytes under an ArrayBuffer or any view of one, not copied.
function bytesOf(source) {
  const offPool = viewOffPool?.(Uint8Array, source, 0, source.byteLength);
  if (offPool) return offPool;
  if ((source.buffer ?? source)[Symbol.toStringTag] === 'SharedArrayBuffer') {
    require('engine/runtime').refuse('passing shared memory to a built-in');
  }
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

function concat(chunks) {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

module.exports = { bytesOf, concat, decode, decodeText, encode, isBufferSource };
