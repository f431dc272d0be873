'use strict';
// TextEncoder, and TextDecoder for UTF-8 and UTF-16LE.

const { bytesOf, decode, encode, isBufferSource } = require('engine/bytes');
const native = require('engine/encoding');
const { inspect } = require('engine/inspect');
const { refuse } = require('engine/runtime');
const { defineFields, defineInspect, defineInterface } = require('engine/web-interface');
const web = require('host/web');

const LABELS = new Map([
  ['utf-8', 'utf-8'],
  ['utf8', 'utf-8'],
  ['unicode-1-1-utf-8', 'utf-8'],
  ['utf-16', 'utf-16le'],
  ['utf-16le', 'utf-16le'],
]);
const LONE_SURROGATES = /[\ud800-\udfff]/gu;

function checkReceiver(receiver, Class) {
  if (!(receiver instanceof Class)) throw require('host/errors').invalidThis(Class.name);
}

class TextEncoder {
  get encoding() {
    checkReceiver(this, TextEncoder);
    return 'utf-8';
  }

  encode(input = '') {
    checkReceiver(this, TextEncoder);
    return encode(`${input}`, 'utf8');
  }

  encodeInto(source, destination) {
    checkReceiver(this, TextEncoder);
    const { invalidArgType } = require('host/errors');
    if (typeof source !== 'string') throw invalidArgType('src', 'string', source);
    if (!(destination instanceof Uint8Array)) throw invalidArgType('dest', 'Uint8Array', destination);
    const bytes = encode(source);
    let written = Math.min(bytes.length, destination.length);
    while ((bytes[written] & 0xc0) === 0x80) written--;
    destination.set(bytes.subarray(0, written));
    return { read: decode(destination.subarray(0, written)).length, written };
  }
}

defineInterface(TextEncoder);
defineInspect(TextEncoder, function (depth, options) {
  return depth < 0 ? this : inspect({ encoding: this.encoding }, options);
});

// How many bytes at the end begin a character that more bytes could complete.
function unfinishedLength(bytes, encoding) {
  if (encoding === 'utf-16le') {
    const odd = bytes.length % 2;
    return (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
  }
  const canBeCompleted = (tail) =>
    [[0x80], [0x80, 0x80], [0xa0, 0x80], [0x80, 0x80, 0x80], [0x90, 0x80, 0x80]].some((rest) =>
      native.isUtf8(Uint8Array.of(...tail, ...rest)),
    );
  return [1, 2, 3].find((length) => length <= bytes.length && canBeCompleted(bytes.subarray(-length))) ?? 0;
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #held = new Uint8Array(0);
  #isAtStart = true;

  constructor(label = 'utf-8', options = undefined) {
    this.#encoding = LABELS.get(`${label}`.trim().toLowerCase()) ?? refuse(`TextDecoder for '${label}'`);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  decode(input = new Uint8Array(0), options = undefined) {
    checkReceiver(this, TextDecoder);
    if (!isBufferSource(input)) throw require('host/web-errors').notBytes();
    const bytes = new Uint8Array(this.#held.length + input.byteLength);
    bytes.set(this.#held);
    bytes.set(bytesOf(input), this.#held.length);
    const isStream = Boolean(options?.stream);
    const end = bytes.length - (isStream ? unfinishedLength(bytes, this.#encoding) : 0);
    this.#held = bytes.slice(end);

    const text = this.#toText(bytes.subarray(0, end));
    const dropsMark = this.#isAtStart && !this.#ignoreBOM && text.startsWith('\ufeff');
    this.#isAtStart = !isStream || (this.#isAtStart && text === '');
    return dropsMark ? text.slice(1) : text;
  }

  #toText(bytes) {
    const raw = decode(bytes, this.#encoding.replace('-', ''));
    const isUtf8 = this.#encoding === 'utf-8';
    const hasStrayByte = !isUtf8 && unfinishedLength(bytes, this.#encoding) === 1;
    const text = isUtf8 ? raw : raw.replace(LONE_SURROGATES, '\ufffd') + (hasStrayByte ? '\ufffd' : '');
    if (this.#fatal && (isUtf8 ? !native.isUtf8(bytes) : text !== raw)) {
      throw require('host/web-errors').undecodable(this.#encoding);
    }
    return text;
  }

  static {
    defineFields(this, ['encoding', 'fatal', 'ignoreBOM'], (decoder) => {
      checkReceiver(decoder, TextDecoder);
      return { encoding: decoder.#encoding, fatal: decoder.#fatal, ignoreBOM: decoder.#ignoreBOM };
    });
  }
}

defineInterface(TextDecoder);
defineInspect(TextDecoder, function (depth, options) {
  if (depth < 0) return this;
  const fields = inspect({ encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM }, options);
  return web.textDecoderPrintsAsPlain ? fields : `${this.constructor.name} ${fields}`;
});

module.exports = { TextDecoder, TextEncoder };
