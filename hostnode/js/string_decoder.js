'use strict';
// Decodes a stream of chunks, holding back a character that a chunk leaves unfinished.

const { Buffer } = require('buffer');
const { bytesOf, decode, encodingNamed } = require('internal/buffer/encodings');

const NOTHING_HELD = { held: 0, total: 0 };

// Each says how many bytes at the end belong to an unfinished character, and how many it will have.
const UNFINISHED = {
  utf8(bytes) {
    for (let held = 1; held <= Math.min(3, bytes.length); held++) {
      const leadingOnes = Math.clz32(~bytes[bytes.length - held] << 24);
      if (leadingOnes !== 1)
        return leadingOnes > held && leadingOnes <= 4 ? { held, total: leadingOnes } : NOTHING_HELD;
    }
    return NOTHING_HELD;
  },
  // Node holds back a high surrogate only if it arrived whole, at the very end of a chunk.
  utf16le(bytes, chunkLength) {
    if (bytes.length % 2 === 1)
      return chunkLength === 1 && bytes.length === 3 ? { held: 3, total: 4 } : { held: 1, total: 2 };
    const endsInHighSurrogate = (bytes[bytes.length - 1] & 0xfc) === 0xd8;
    const completesPair = bytes.length === 4 && chunkLength <= 2;
    return endsInHighSurrogate && chunkLength >= 2 && !completesPair ? { held: 2, total: 4 } : NOTHING_HELD;
  },
  base64: (bytes) => (bytes.length % 3 === 0 ? NOTHING_HELD : { held: bytes.length % 3, total: 3 }),
};
UNFINISHED.base64url = UNFINISHED.base64;

// The state is laid out as in Node, where it shows when a decoder is printed: four bytes of a character, then these.
const kState = Symbol('kNativeDecoder');
const [MISSING, HELD, ENCODING] = [4, 5, 6];
const ENCODING_NUMBERS = { ascii: 0, utf8: 1, base64: 2, utf16le: 3, latin1: 4, hex: 5, base64url: 7 };

function StringDecoder(encoding) {
  this.encoding = encodingNamed(encoding || 'utf8');
  this[kState] = Buffer.alloc(7);
  this[kState][ENCODING] = ENCODING_NUMBERS[this.encoding];
}

function takeHeld(state) {
  const held = state.subarray(0, state[HELD]);
  state.fill(0, MISSING, HELD + 1);
  return held;
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      throw require('internal/errors').invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
    }
    if (chunk.byteLength === 0) return '';
    const state = this[kState];
    const bytes = state[HELD] > 0 ? Buffer.concat([takeHeld(state), bytesOf(chunk)]) : bytesOf(chunk);
    const { held, total } = UNFINISHED[this.encoding]?.(bytes, chunk.byteLength) ?? NOTHING_HELD;
    state.set(bytes.subarray(bytes.length - held));
    state[HELD] = held;
    state[MISSING] = total - held;
    return decode(bytes.subarray(0, bytes.length - held), this.encoding);
  },
  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    return text + decode(takeHeld(this[kState]), this.encoding);
  },
  text(chunk, offset) {
    takeHeld(this[kState]);
    return this.write(chunk.slice(offset));
  },
});

function derived(read) {
  return {
    configurable: true,
    enumerable: true,
    get() {
      return read(this[kState]);
    },
  };
}

Object.defineProperties(StringDecoder.prototype, {
  lastChar: derived((state) => state.subarray(0, MISSING)),
  lastNeed: derived((state) => state[MISSING]),
  lastTotal: derived((state) => state[MISSING] + state[HELD]),
});

module.exports = { StringDecoder };
