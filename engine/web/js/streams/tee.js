'use strict';
// Splits a readable stream in two. https://streams.spec.whatwg.org/#readable-stream-tee

const { refuse } = require('engine/runtime');
const { Deferred, later, upon } = require('engine/streams/promises');
const { ReaderState } = require('engine/streams/readable-state');
const { ValueController } = require('engine/streams/source-controller');
const host = require('host/streams');

const LABEL = 'tee passes a chunk on';

// A branch is { controller, isCancelled, reason, wantsMore }.
class Tee {
  isReading = false;
  cancelled = new Deferred();

  constructor(stream) {
    this.stream = stream;
    this.reader = new ReaderState(stream, ['ReadableStream', 'tee']);
  }

  // Returns the two streams.
  split(Controller, start) {
    const newBranch = () => ({ controller: new Controller(), isCancelled: false, reason: undefined, wantsMore: false });
    this.branches = [newBranch(), newBranch()];
    const streams = this.branches.map((branch) =>
      branch.controller.start({
        start,
        pull: () => this.#pull(branch),
        cancel: (reason) => this.#cancel(branch, reason),
      }),
    );
    this.watch(this.reader);
    return streams;
  }

  get open() {
    return this.branches.filter((branch) => !branch.isCancelled);
  }

  watch(reader) {
    upon(reader.closed.promise, 'tee sees its source end', undefined, (error) => {
      if (reader !== this.reader) return;
      for (const { controller } of this.branches) controller.error(error);
      this.end();
    });
  }

  #pull(branch) {
    if (this.isReading) branch.wantsMore = true;
    else {
      this.isReading = true;
      this.read(branch);
    }
  }

  passOn(deliver) {
    later(LABEL, () => {
      for (const branch of this.branches) branch.wantsMore = false;
      deliver();
      this.isReading = false;
      const eager = this.branches.find((branch) => branch.wantsMore);
      if (eager) this.#pull(eager);
    });
  }

  #cancel(branch, reason) {
    Object.assign(branch, { isCancelled: true, reason });
    if (this.open.length === 0) this.cancelled.resolve(this.stream.cancel(this.branches.map((each) => each.reason)));
    return this.cancelled.promise;
  }

  end() {
    if (this.open.length > 0) this.cancelled.resolve();
  }
}

class ValueTee extends Tee {
  copy = (chunk) => chunk;

  #deliver(chunk) {
    const [first, second] = this.branches;
    const copy = second.isCancelled ? undefined : this.copy(chunk);
    if (!first.isCancelled) first.controller.enqueue(chunk);
    if (!second.isCancelled) second.controller.enqueue(copy);
  }

  #onChunk(chunk) {
    if (!host.teeForgetsPulls) return this.passOn(() => this.#deliver(chunk));
    return later(LABEL, () => {
      this.isReading = false;
      this.#deliver(chunk);
    });
  }

  read() {
    const close = () => {
      this.isReading = false;
      for (const { controller } of this.open) controller.close();
      this.end();
    };
    this.reader.read({
      chunk: (chunk) => this.#onChunk(chunk),
      close: () => (host.deferTeeClose ? host.deferTeeClose(close) : close()),
      error: () => (this.isReading = false),
    });
  }
}

function closeBytes({ controller }) {
  try {
    controller.close();
  } catch {
    refuse('a tee whose source ends in the middle of an element of a BYOB read');
  }
}

class ByteTee extends Tee {
  #useReader(isByob) {
    if (this.reader.isByob === isByob) return;
    this.reader.release();
    this.reader = new ReaderState(this.stream, undefined, isByob);
    this.watch(this.reader);
  }

  read(branch) {
    const { request } = branch.controller;
    this.#useReader(request !== null);
    if (request === null) this.#readChunk();
    else this.#readInto(request.view, branch);
  }

  #readChunk() {
    const deliver = (chunk) => {
      const copies = [chunk, this.open.length === 2 ? chunk.slice() : chunk];
      this.branches.forEach(({ controller, isCancelled }, i) => isCancelled || controller.enqueue(copies[i]));
    };
    this.reader.read({
      chunk: (chunk) => this.passOn(() => deliver(chunk)),
      close: () => {
        this.isReading = false;
        this.open.forEach(closeBytes);
        for (const { controller } of this.branches) if (controller.request !== null) controller.respond(0);
        this.end();
      },
      error: () => (this.isReading = false),
    });
  }

  #readInto(view, asker) {
    const other = this.branches.find((branch) => branch !== asker);
    const deliver = (chunk) => {
      const copy = other.isCancelled ? undefined : chunk.slice();
      if (!asker.isCancelled) asker.controller.respondWith(chunk);
      if (copy) other.controller.enqueue(copy);
    };
    this.reader.readInto(view, 1, {
      chunk: (chunk) => this.passOn(() => deliver(chunk)),
      close: (empty) => {
        this.isReading = false;
        [asker, other].filter((branch) => !branch.isCancelled).forEach(closeBytes);
        if (empty && !asker.isCancelled) asker.controller.respondWith(empty);
        if (empty && !other.isCancelled && other.controller.request !== null) other.controller.respond(0);
        this.end();
      },
      error: () => (this.isReading = false),
    });
  }
}

// `start` is that of the branches' sources, and `copy` makes the second branch's chunk of any value.
function tee(stream, start = undefined, copy = undefined) {
  if (stream.controller.isBytes) {
    return new ByteTee(stream).split(require('engine/streams/byte-controller').ByteController, start);
  }
  return Object.assign(new ValueTee(stream), copy && { copy }).split(ValueController, start);
}

module.exports = { tee };
