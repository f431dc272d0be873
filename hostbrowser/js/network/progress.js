'use strict';
// ProgressEvent, and what the targets of such events share. https://xhr.spec.whatwg.org/#interface-progressevent

const { Event } = require('engine/event');
const { listenersOf } = require('engine/event-listeners');
const { defineEventHandler, dispatchTrusted } = require('engine/event-target');
const { defineFields, defineInterface } = require('engine/web-interface');
const { doubt } = require('native/loop');

class ProgressEvent extends Event {
  #fields;

  constructor(type, options = undefined) {
    super(type, options);
    const { lengthComputable, loaded = 0, total = 0 } = options ?? {};
    this.#fields = { lengthComputable: Boolean(lengthComputable), loaded: Number(loaded), total: Number(total) };
  }

  static {
    defineFields(this, ['lengthComputable', 'loaded', 'total'], (event) => event.#fields);
  }
}

defineInterface(ProgressEvent);

function fireProgress(target, type, loaded = 0, total = 0) {
  dispatchTrusted(target, new ProgressEvent(type, { lengthComputable: total > 0, loaded, total }));
}

const fire = (target, type) => dispatchTrusted(target, new Event(type));

// More than this may come in several pieces.
const ONE_PIECE = 16 * 1024;

// `types` are the events that a browser repeats for each piece.
function doubtProgress(target, size, types) {
  const type = size > ONE_PIECE && types.find((each) => listenersOf(target).callbacks(each).length > 0);
  if (type) doubt(`how many ${type} events a browser fires for more than 16 KiB depends on how the bytes arrive`);
}

function defineHandlers({ prototype }, ...others) {
  for (const type of ['loadstart', 'progress', 'load', 'abort', 'error', 'loadend', ...others]) {
    defineEventHandler(prototype, type);
  }
}

module.exports = { ProgressEvent, defineHandlers, doubtProgress, fire, fireProgress };
