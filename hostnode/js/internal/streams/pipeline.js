'use strict';
// stream.pipeline(): joins streams, iterables and functions, and destroys them all when one fails.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { destroy, onAbort } = require('internal/streams/abort');
const { abortError, badReturn, failure, kLife, kRead, tick } = require('internal/streams/common');
const { watchEnd } = require('internal/streams/finished');
const kinds = require('internal/streams/kinds');
const pump = require('internal/streams/pump');

const errors = () => require('internal/errors');
const duplexFrom = (body) => require('internal/streams/duplex-from')(body);
const webStages = () => require('internal/web-streams/stages');
const outputOf = (stage) => (kinds.webKindOf(stage) === 'TransformStream' ? stage.readable : stage);
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

class Pipeline {
  // How many ends of links have yet to report.
  #open = 0;
  #error;
  #value;
  #destroyers = [];
  // The last stream may be read afterwards, so on success it loses the pipeline's listeners.
  #releases = [];
  #controller;
  #hasStopped = false;
  #stopAbort;

  constructor(callback, signal) {
    this.callback = callback;
    this.abort = () => this.#update(abortError(quirks.pipelineAbortHasCause ? signal : undefined), false);
    if (signal) this.#stopAbort = onAbort(signal, this.abort);
  }

  // The second argument of a function in the pipeline.
  get #context() {
    this.#controller ??= new (require('engine/abort').AbortController)();
    return { signal: this.#controller.signal };
  }

  #linkDone = (error) => this.#update(error, --this.#open === 0);
  #sawError = (error) => (quirks.pipelineCountsErrors ? this.#linkDone(error) : this.#update(error, false));

  #update(error, isLast) {
    const known = this.#error;
    const isVague = !known || isPremature(known) || (quirks.pipelineReplacesAbortError && known.name === 'AbortError');
    if (error && isVague) this.#error = error;
    if (!this.#error && !isLast) return;
    while (this.#destroyers.length > 0) this.#destroyers.shift()(this.#error);
    this.#stopAbort?.();
    this.#hasStopped = true;
    this.#controller?.abort();
    if (!isLast) return;
    if (!this.#error) for (const release of this.#releases) release();
    const outcome = [this.#error, this.#value];
    tick('pipeline', 'calls back', () => {
      const { callback } = this;
      this.callback = undefined;
      callback?.(...outcome);
    });
  }

  // Returns a function that stops watching the stream.
  #own(stream, readable, writable) {
    let isDone = false;
    stream.on('close', () => (isDone = true));
    this.#destroyers.push((error) => isDone || destroy(stream, error || failure('ERR_STREAM_DESTROYED', 'pipe')));
    return watchEnd(stream, { readable, writable }, (error) => (isDone = !error));
  }

  #watch(stream, { isFirst, isLast, ends }) {
    const releases = ends ? [this.#own(stream, !isLast, !isFirst)] : [];
    const onError = (error) => error && error.name !== 'AbortError' && !isPremature(error) && this.#sawError(error);
    stream.on('error', onError);
    if (isLast && kinds.isReadable(stream))
      this.#releases.push(...releases, () => stream.removeListener('error', onError));
  }

  #pipe(source, destination, { isLast, ends }) {
    this.#open += 2;
    let hasEnded = false;
    const end = () => {
      hasEnded = true;
      destination.end();
    };
    destination.on('close', () => hasEnded || this.#sawError(failure('ERR_STREAM_PREMATURE_CLOSE')));
    source.pipe(destination, { end: false });
    if (!ends) this.#linkDone();
    else if (kinds.hasEmittedEnd(source)) tick('pipeline', 'ends a stream', end);
    else source.once('end', end);
    watchEnd(source, { readable: true, writable: false }, (error) => {
      // A source that closed with all its data pushed can still be read to the end.
      const canGoOn = isPremature(error) && source[kRead]?.ended && !source[kLife].errored;
      if (canGoOn) source.once('end', this.#linkDone).once('error', this.#linkDone);
      else this.#linkDone(error);
    });
    const release = watchEnd(destination, { readable: false, writable: true }, this.#linkDone);
    if (isLast && kinds.isReadable(destination)) this.#releases.push(release);
  }

  #pump(source, destination, ends) {
    this.#open++;
    pump(source, destination, ends, this.#linkDone);
  }

  #pumpToWeb(source, destination, ends) {
    if (!kinds.isIterable(source)) refuse('a pipeline through a stream that cannot be read');
    this.#open++;
    webStages().pump(source, destination, ends, this.#linkDone);
    return destination;
  }

  // What a last function gives goes into a stream, which pipeline() returns.
  #collect(result, ends) {
    const output = new (require('internal/streams/duplex').PassThrough)({ objectMode: true });
    if (typeof result?.then === 'function') {
      this.#open++;
      const report = (error) => tick('pipeline', 'sees its last function end', () => this.#linkDone(error));
      const succeed = (value) => {
        this.#value = value;
        if (value !== null && value !== undefined) output.write(value);
        if (ends) output.end();
        report();
      };
      result.then(succeed, (error) => {
        output.destroy(error);
        report(error);
      });
    } else if (kinds.isAsyncIterable(outputOf(result))) this.#pump(outputOf(result), output, ends);
    else throw badReturn('AsyncIterable or Promise', 'destination', result);
    this.#releases.push(this.#own(output, false, true));
    return output;
  }

  #begin(stage) {
    if (typeof stage !== 'function') {
      return kinds.isIterable(outputOf(stage)) || kinds.canRead(stage) ? stage : duplexFrom(stage);
    }
    const source = stage(this.#context);
    if (!kinds.isIterable(source)) throw badReturn('Iterable, AsyncIterable or Stream', 'source', source);
    return source;
  }

  #extend(previous, stage, place) {
    const source = outputOf(previous);
    if (typeof stage === 'function') {
      const result = stage(kinds.isIterable(source) ? source : refuse('this source of a pipeline'), this.#context);
      if (place.isLast) return this.#collect(result, place.ends);
      if (!kinds.isAsyncIterable(result)) throw badReturn('AsyncIterable', `transform[${place.index - 1}]`, result);
      return result;
    }
    if (kinds.webKindOf(stage)) return this.#pumpToWeb(source, stage, place.ends);
    if (!kinds.isStream(stage)) return duplexFrom(stage);
    if (kinds.canRead(source)) this.#pipe(source, stage, place);
    else if (kinds.isIterable(source)) this.#pump(source, stage, place.ends);
    else refuse('a pipeline through a stream that cannot be read');
    return stage;
  }

  build(stages, { signal, end }) {
    let result;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const place = { index, isFirst: index === 0, isLast, ends: !isLast || end !== false };
      if (kinds.isStream(stage)) {
        const next = stages[index + 1];
        if (quirks.pipelineRejectsClosedStream && (next?.closed || next?.destroyed))
          throw failure('ERR_STREAM_UNABLE_TO_PIPE');
        this.#watch(stage, place);
      }
      result = index === 0 ? this.#begin(stage) : this.#extend(result, stage, place);
    }
    if (this.#hasStopped || signal?.aborted) tick('pipeline', 'is aborted', this.abort);
    return result;
  }
}

function runPipeline(args, options, callback) {
  if (!quirks.isModelled) refuse('stream.pipeline on this version');
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw errors().missingArgs('streams');
  require('internal/validate').validateAbortSignal(options.signal, 'options.signal');
  return new Pipeline(callback, options.signal).build(stages, options);
}

module.exports = { runPipeline };
