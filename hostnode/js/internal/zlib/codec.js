'use strict';
// A compressor or decompressor, with the buffer that it fills. Each chunk of output is a part of such a buffer.

const { oneOf, steers } = require('engine/made-up');
const { refuse } = require('engine/runtime');
const { Buffer } = require('buffer');
const native = require('native/zlib');

let hasMadeUpData = false;

function errorOf({ errno, code, message, isInBody }) {
  // What is wrong with damaged data depends on its bytes.
  const shown = isInBody && hasMadeUpData ? oneOf('compressed', message, 'another fault') : message;
  return Object.assign(new Error(shown), { errno, code });
}

class Codec {
  // These say how it is used, and are set before the first request.
  isSynchronous = false;
  isCollected = false;
  #handle;
  #buffer;
  #used = 0;

  constructor(settings) {
    this.settings = settings;
  }

  #open() {
    const { compresses, format, windowBits, chunkSize } = this.settings;
    if (!compresses) return native.newDecompressor(format, windowBits);
    hasMadeUpData = true;
    return native.newCompressor({
      ...this.settings,
      world: oneOf('compressed', 0, 1, 2, 3),
      chunkSize: this.isSynchronous ? 0 : chunkSize,
      isCollected: this.isCollected,
    });
  }

  reset() {
    if (this.#handle) native.reset(this.#handle);
  }

  setLevel(level, strategy) {
    Object.assign(this.settings, { level, strategy });
    if (this.#handle) native.setLevel(this.#handle, level, strategy);
  }

  // Makes one request. If that fills the buffer, another must follow with the input that it has not read.
  process(input, from, flush) {
    this.#handle ??= this.#open();
    this.#buffer ??= Buffer.alloc(this.settings.chunkSize);
    const progress = native.process(this.#handle, input, from, this.#buffer, this.#used, flush);
    if (progress.unmodelled) refuse(progress.unmodelled);
    if (progress.isUnsure) steers('compressed');
    const start = this.#used;
    this.#used += progress.written;
    const output = this.#used > start ? this.#buffer.subarray(start, this.#used) : null;
    const hasFilled = this.#used === this.#buffer.length;
    if (hasFilled) [this.#buffer, this.#used] = [undefined, 0];
    const error = progress.code ? errorOf(progress) : null;
    return { read: progress.read, workMs: progress.workMs, output, hasFilled, error };
  }
}

module.exports = { Codec };
