'use strict';
// Ending a stream from outside.

const { addAbortListener } = require('internal/events/helpers');
const { abortError, hide, tick } = require('internal/streams/common');
const kinds = require('internal/streams/kinds');

// Returns a function that stops listening.
function onAbort(signal, listener) {
  const subscription = addAbortListener(signal, listener);
  return () => subscription[Symbol.dispose]();
}

function addAbortSignal(signal, stream) {
  require('internal/validate').validateAbortSignal(signal ?? null, 'signal');
  kinds.checkStream(stream);
  const abort = () => stream.destroy(abortError(signal));
  if (kinds.isWebSide(stream)) require('internal/web-streams/stages').abortWith(signal, stream);
  else if (signal.aborted) abort();
  else require('internal/streams/finished').watchEnd(stream, {}, onAbort(signal, abort));
  return stream;
}

// stream.destroy(), which takes anything that looks like a stream.
function destroy(stream, cause) {
  if (!stream || kinds.isDestroyed(stream)) return;
  const error = cause || (kinds.isReadable(stream) || kinds.isWritable(stream) ? abortError() : cause);
  const request = [stream, stream.req].find(kinds.isClientRequest);
  if (stream[kinds.kRole] === 'server request') {
    // The connection is left for the response.
    stream.socket = null;
    stream.destroy(error);
  } else if (request) request.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else closeByEvents(stream, error);
  if (!stream.destroyed) hide(stream, kinds.kGivenUp, true);
}

function closeByEvents(stream, error) {
  if (!error) return tick(stream, "emits 'close'", () => stream.emit('close'));
  return tick(stream, "emits 'error'", () => {
    stream.emit('error', error);
    closeByEvents(stream);
  });
}

module.exports = { addAbortSignal, destroy, onAbort };
