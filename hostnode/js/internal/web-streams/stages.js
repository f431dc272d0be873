'use strict';
// Web streams in the functions of Node's own: finished, addAbortSignal, pipeline and compose.

const { refuse } = require('engine/runtime');
const { readables, writables } = require('engine/streams/interfaces');
const { markHandled, upon } = require('engine/streams/promises');
const quirks = require('internal/quirks/web-streams');
const { onAbort } = require('internal/streams/abort');
const { abortError, tick } = require('internal/streams/common');
const { webKindOf } = require('internal/streams/kinds');

const stateOf = (stream) =>
  readables.find(stream) ?? writables.find(stream) ?? refuse("a web stream that is not Node's own here");
const sideOf = (stream, side) => (webKindOf(stream) === 'TransformStream' ? stream[side] : stream);

function watchEnd(stream, { signal }, callback) {
  let isOver = false;
  let stopListening;
  const report = (...args) => {
    if (isOver) return;
    isOver = true;
    stopListening?.();
    callback.apply(stream, args);
  };
  const abort = () => report(abortError(signal));
  const onEnd = (result) => void (isOver || tick('finished()', 'calls back', () => report(result)));
  if (signal?.aborted) tick('finished()', 'is aborted', abort);
  else if (signal) stopListening = onAbort(signal, abort);
  upon(stateOf(stream).end.promise, 'finished() sees a web stream end', onEnd, onEnd);
  return () => {};
}

// Node leaves a stream of bytes alone.
function abortWith(signal, stream) {
  const state = stateOf(stream);
  const abort = () => state.controller?.isBytes || (state.controller ?? state).error(abortError(signal));
  if (signal.aborted) abort();
  else watchEnd(stream, {}, onAbort(signal, abort));
}

async function pump(values, destination, ends, done) {
  const writer = sideOf(destination, 'writable').getWriter();
  let failure = [];
  try {
    for await (const value of values) {
      await writer.ready;
      markHandled(writer.write(value));
    }
    await writer.ready;
    if (ends) await writer.close();
  } catch (error) {
    failure = [error];
    try {
      await writer.abort(error);
    } catch (abortFailure) {
      failure = [abortFailure];
    }
  }
  done(...failure);
}

// The owner releases 'finish'.
function writeFacadeTo(facade, head) {
  const writer = sideOf(head, 'writable').getWriter();
  const whenReady = (step, done) => void upon(writer.ready, 'compose goes on', step, done);
  facade.stream._write = (chunk, _encoding, done) =>
    whenReady(() => {
      markHandled(writer.write(chunk));
      done();
    }, done);
  facade.stream._final = (done) =>
    whenReady(() => {
      markHandled(writer.close());
      facade.wait('finish', done);
    }, done);
}

function fillFacadeFrom({ stream }, tail) {
  const reader = sideOf(tail, 'readable').getReader();
  function take({ done, value }) {
    // Up to Node 24, the end's undefined value is pushed too.
    const goesOn = (done && quirks.composeChecksEndFirst) || stream.push(value);
    if (goesOn && done) stream.push(null);
    else if (goesOn) stream._read();
  }
  stream._read = () => void upon(reader.read(), 'compose goes on', take, () => {});
}

module.exports = { abortWith, fillFacadeFrom, pump, sideOf, stateOf, watchEnd, writeFacadeTo };
