'use strict';
// Sends a request's body that is a stream, chunk by chunk.

const { Promise, refuse } = require('engine/runtime');
const { exposeReadable } = require('engine/streams/readable');
const { encoded, joined } = require('internal/buffer/unpooled');

const latin1 = (text) => encoded(text, 'latin1');

async function* alone(chunk) {
  yield chunk;
}

// A chunk passes through two generators, as in Node.
async function* chunksOf(stream) {
  try {
    for await (const chunk of exposeReadable(stream)) yield* alone(chunk);
  } catch {
    refuse("a request's body that fails while it is sent");
  }
}

function bytesOf(chunk) {
  if (typeof chunk === 'string') return encoded(chunk, 'utf8');
  return chunk instanceof Uint8Array ? chunk : refuse("a chunk of a request's body that is neither text nor bytes");
}

// `headOf(lines)` renders the head with further lines. It waits for the first chunk.
module.exports = async function upload(stream, socket, headOf, emptyLines) {
  let hasBegun = false;
  for await (const chunk of chunksOf(stream)) {
    const bytes = bytesOf(chunk);
    if (socket.destroyed) refuse("a request's body that outlasts its connection");
    if (bytes.length === 0) continue;
    const start = hasBegun ? '\r\n' : headOf([['transfer-encoding', 'chunked']]);
    hasBegun = true;
    if (socket.write(joined([latin1(`${start}${bytes.length.toString(16)}\r\n`), bytes]))) continue;
    await new Promise((resolve) => socket.once('drain', resolve));
  }
  socket.write(latin1(hasBegun ? '\r\n0\r\n\r\n' : headOf(emptyLines)));
};
