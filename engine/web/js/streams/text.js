'use strict';
// TextEncoderStream and TextDecoderStream. https://encoding.spec.whatwg.org/#interface-textdecoderstream

const { encode, isBufferSource } = require('engine/bytes');
const { Slots, defineStreamClass, streamError } = require('engine/streams/interfaces');
const { adopt, promising } = require('engine/streams/promises');
const { exposeReadable } = require('engine/streams/readable');
const { TransformState } = require('engine/streams/transform-state');
const { exposeWritable } = require('engine/streams/writable');
const { TextDecoder } = require('engine/text-codecs');
const { defineGetters } = require('engine/web-interface');
const host = require('host/streams');

const encoders = new Slots('TextEncoderStream');
const decoders = new Slots('TextDecoderStream');

// `convert` and `flush` return a chunk, which is dropped if it is empty.
function sidesOf(convert, flush, terminates) {
  const emit = (chunk) => void (chunk.length > 0 && state.enqueue(chunk));
  const end = () => {
    emit(flush());
    if (terminates) state.terminate();
  };
  const state = new TransformState({
    transform: (chunk) => promising(() => adopt(emit(convert(chunk)))),
    flush: () => promising(() => adopt(end())),
    cancel: () => adopt(),
  });
  state.begin();
  return { readable: exposeReadable(state.readable), writable: exposeWritable(state.writable) };
}

class TextEncoderStream {
  constructor() {
    // The first half of a surrogate pair waits for the next chunk.
    let held = '';
    const convert = (chunk) => {
      const text = held + String(chunk);
      held = /[\ud800-\udbff]$/.exec(text.slice(-1))?.[0] ?? '';
      return encode(text.slice(0, text.length - held.length));
    };
    encoders.attach(this, { encoding: 'utf-8', ...sidesOf(convert, () => encode(held)) });
  }
}

class TextDecoderStream {
  constructor(label = 'utf-8', options = undefined) {
    const decoder = new TextDecoder(label, options);
    const { encoding, fatal, ignoreBOM } = decoder;
    const convert = (chunk) => {
      if (!isBufferSource(chunk)) throw streamError('notBytesToDecode', undefined, chunk);
      return decoder.decode(chunk, { stream: true });
    };
    const sides = sidesOf(convert, () => decoder.decode(), host.decoderTerminates);
    decoders.attach(this, { encoding, fatal, ignoreBOM, ...sides });
  }
}

function define(Class, slots, names) {
  for (const name of names) defineGetters(Class, { [name]: (instance) => slots.of(instance, name)[name] });
  defineStreamClass(Class, (instance) => slots.of(instance));
  if (host.textStreamsLackTag) delete Class.prototype[Symbol.toStringTag];
}

define(TextEncoderStream, encoders, ['encoding', 'readable', 'writable']);
define(TextDecoderStream, decoders, ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable']);

module.exports = { TextDecoderStream, TextEncoderStream };
