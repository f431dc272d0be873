'use strict';
// The controller of a stream of bytes. https://streams.spec.whatwg.org/#rbs-controller-abstract-ops

const { detach, refuse } = require('engine/runtime');
const { Queue } = require('engine/streams/queue');
const { SourceController } = require('engine/streams/source-controller');
const host = require('host/streams');

const streamError = (...args) => require('host/stream-errors')(...args);

function isDetached(buffer) {
  try {
    new Uint8Array(buffer, 0, 0);
    return false;
  } catch {
    return true;
  }
}

function transfer(buffer) {
  const copy = new Uint8Array(buffer).slice().buffer;
  detach(buffer);
  return copy;
}

// Moves the memory under a snippet's view to a new view of bytes.
function takeOver(view) {
  host.checkTransfer?.(view);
  const { buffer, byteOffset, byteLength } = view;
  if (buffer[Symbol.toStringTag] !== 'ArrayBuffer') refuse('shared memory in a stream of bytes');
  return new Uint8Array(transfer(buffer), byteOffset, byteLength);
}

// The memory that one read is to fill: the standard's pull-into descriptor.
class Target {
  filled = 0;
  // Its reader has gone, so what it gets goes to the queue.
  isOrphan = false;

  constructor({ buffer, byteOffset, byteLength }, View, least) {
    this.buffer = buffer;
    this.bufferLength = buffer.byteLength;
    this.offset = byteOffset;
    this.length = byteLength;
    this.View = View;
    this.elementSize = View.BYTES_PER_ELEMENT ?? 1;
    this.leastBytes = least * this.elementSize;
  }

  get rest() {
    return new Uint8Array(this.buffer, this.offset + this.filled, this.length - this.filled);
  }

  copy(from) {
    return new Uint8Array(this.buffer, this.offset + from, this.filled - from).slice();
  }

  // Returns whether there are now enough bytes.
  fillFrom(queue) {
    const reachable = Math.min(this.filled + queue.totalSize, this.length);
    const aligned = reachable - (reachable % this.elementSize);
    const isEnough = aligned >= this.leastBytes;
    for (const end = isEnough ? aligned : reachable; this.filled < end;) {
      const { head } = queue;
      const count = Math.min(end - this.filled, head.bytes.length);
      this.rest.set(head.bytes.subarray(0, count));
      this.filled += count;
      head.bytes = head.bytes.subarray(count);
      if (head.bytes.length === 0) queue.shift();
      else queue.shrinkHead(count);
    }
    return isEnough;
  }

  finish() {
    const args = [transfer(this.buffer), this.offset, this.filled / this.elementSize];
    return host.makeView?.(this.View, args) ?? new this.View(...args);
  }
}

class ByteController extends SourceController {
  #targets = new Queue();
  #allocation;
  // What the source sees of the first target, as { controller, view, exposed }.
  #request = null;

  constructor(highWaterMark = 0, allocation = undefined) {
    super(highWaterMark);
    this.#allocation = allocation;
  }

  get isBytes() {
    return true;
  }

  get request() {
    if (this.#targets.length > 0) this.#request ??= { controller: this, view: this.#targets.head.rest, exposed: null };
    return this.#request;
  }

  #dropRequest() {
    if (this.#request === null) return;
    Object.assign(this.#request, { controller: undefined, view: null });
    this.#request = null;
  }

  clear() {
    super.clear();
    this.#dropRequest();
    this.#targets = new Queue();
  }

  release() {
    const first = this.#targets.head;
    if (first === undefined) return;
    first.isOrphan = true;
    this.#targets = new Queue();
    this.#targets.push(first);
  }

  close(call = undefined) {
    if (!this.isOpen) return;
    this.isCloseRequested = this.queue.length > 0;
    if (this.isCloseRequested) return;
    const first = this.#targets.head;
    if (first !== undefined && first.filled % first.elementSize !== 0) {
      const error = streamError('closeMidElement', call);
      this.error(error);
      throw error;
    }
    this.stream.close();
  }

  // Closes, and ends the reads that have brought their own memory.
  end() {
    this.close();
    if (this.stream.state === 'closed' && this.#targets.length > 0) this.respond(0);
  }

  #keep(bytes) {
    this.queue.push({ bytes }, bytes.length);
  }

  #keepOrphan() {
    const orphan = this.#targets.shift();
    if (orphan.filled > 0) this.#keep(orphan.copy(0));
  }

  enqueue(chunk, call = undefined) {
    if (!this.isOpen) return;
    const bytes = takeOver(chunk);
    const first = this.#targets.head;
    if (first !== undefined) {
      if (isDetached(first.buffer)) throw streamError('detachedTarget', call);
      this.#dropRequest();
      first.buffer = transfer(first.buffer);
      if (first.isOrphan) this.#keepOrphan();
    }
    if (this.stream.reader?.isByob === false) this.#handOver(bytes);
    else {
      this.#keep(bytes);
      this.#fillTargets();
    }
    this.pullIfNeeded();
  }

  #handOver(bytes) {
    const { stream } = this;
    while (stream.hasRequests && this.queue.length > 0) {
      if (host.drainsQueueBlindly && stream.reader.requests.length > this.queue.length) {
        refuse('several reads of a byte stream that a BYOB reader has left half filled');
      }
      this.#readQueued(stream.reader.requests.shift());
    }
    if (!stream.hasRequests) return this.#keep(bytes);
    if (this.#targets.length > 0) this.#targets.shift();
    return stream.reader.requests.shift().chunk(bytes);
  }

  #afterTaking() {
    if (this.isCloseRequested && this.queue.length === 0) this.stream.close();
    else this.pullIfNeeded();
  }

  #readQueued(request) {
    const { bytes } = this.queue.shift();
    this.#afterTaking();
    request.chunk(bytes);
  }

  read(request) {
    if (this.queue.length > 0) return this.#readQueued(request);
    if (this.#allocation) this.#targets.push(new Target(new Uint8Array(this.#allocation), Uint8Array, 1));
    this.stream.reader.requests.push(request);
    return this.pullIfNeeded();
  }

  readInto(view, least, request) {
    const View = host.classOfView?.(view) ?? globalThis[view[Symbol.toStringTag]];
    const target = new Target(takeOver(view), View, least);
    const isFirst = this.#targets.length === 0;
    if (isFirst && this.stream.state === 'closed') return request.close(target.finish());
    if (isFirst && this.queue.length > 0) {
      if (target.fillFrom(this.queue)) {
        const filled = target.finish();
        this.#afterTaking();
        return request.chunk(filled);
      }
      if (this.isCloseRequested) {
        const error = streamError('tooFewBytes', ['ReadableStreamBYOBReader', 'read']);
        this.error(error);
        return request.error(error);
      }
    }
    this.#targets.push(target);
    this.stream.reader.requests.push(request);
    return isFirst && this.pullIfNeeded();
  }

  // Answers the reads of the targets that are full, and of those that the queue can fill.
  #fillTargets(full = []) {
    const commitEarly = () => host.commitsEachTarget && this.#commit(full.splice(0));
    commitEarly();
    while (this.#targets.length > 0 && this.queue.length > 0) {
      if (this.#targets.head.fillFrom(this.queue)) full.push(this.#targets.shift());
      commitEarly();
    }
    this.#commit(full);
  }

  #commit(targets) {
    for (const target of targets) {
      const request = this.stream.reader.requests.shift();
      if (this.stream.state === 'closed') request.close(target.finish());
      else request.chunk(target.finish());
    }
  }

  #checkCount(count, call) {
    const isClosed = this.stream.state === 'closed';
    if (isClosed !== (count === 0)) throw streamError(isClosed ? 'bytesAfterClose' : 'noBytes', call, count);
  }

  respond(count, call = undefined) {
    const target = this.#targets.head;
    this.#checkCount(count, call);
    if (target.filled + count > target.length) throw streamError('tooManyBytes', call, count);
    target.buffer = transfer(target.buffer);
    this.#receive(target, count);
  }

  respondWith(view, call = undefined) {
    const target = this.#targets.head;
    const count = view.byteLength;
    this.#checkCount(count, call);
    const isInPlace = view.byteOffset === target.offset + target.filled && target.filled + count <= target.length;
    if (!isInPlace) throw streamError('misplacedView', call, view);
    if (view.buffer.byteLength !== target.bufferLength) throw streamError('otherBuffer', call, view);
    target.buffer = takeOver(view).buffer;
    this.#receive(target, count);
  }

  #receive(target, count) {
    this.#dropRequest();
    target.filled += count;
    if (this.stream.state === 'closed') this.#endTargets(target);
    else if (target.isOrphan) {
      this.#keepOrphan();
      this.#fillTargets();
    } else if (target.filled >= target.leastBytes) {
      this.#targets.shift();
      const aligned = target.filled - (target.filled % target.elementSize);
      if (aligned < target.filled) this.#keep(target.copy(aligned));
      target.filled = aligned;
      this.#fillTargets([target]);
    }
    this.pullIfNeeded();
  }

  #endTargets(first) {
    const { reader } = this.stream;
    if (first.isOrphan) this.#targets.shift();
    if (reader?.isByob) this.#commit(Array.from({ length: reader.requests.length }, () => this.#targets.shift()));
  }
}

module.exports = { ByteController, isDetached };
