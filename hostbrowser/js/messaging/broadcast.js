'use strict';
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts

const { EventTarget, defineEventHandler } = require('engine/event-target');
const { defineInterface } = require('engine/web-interface');
const { deliver, payloadOf } = require('messaging/transfer');
const native = require('native/ports');
const { origin } = require('native/site');

const POST_MESSAGE = ['BroadcastChannel', 'postMessage'];

const errors = () => require('internal/task-errors');

class BroadcastChannel extends EventTarget {
  #name;
  // It is undefined once closed.
  #handle;

  constructor(name) {
    if (arguments.length === 0) throw errors().noArgument(['BroadcastChannel']);
    super();
    this.#name = `${name}`;
    this.#handle = native.join(this.#name, (payload) => deliver(this, payload, { origin }));
  }

  get name() {
    return this.#name;
  }

  postMessage(message) {
    if (arguments.length === 0) throw errors().noArgument(POST_MESSAGE);
    if (this.#handle === undefined) throw errors().closedChannel(POST_MESSAGE);
    native.broadcast(this.#handle, payloadOf(POST_MESSAGE, message));
  }

  close() {
    if (this.#handle !== undefined) native.leave(this.#handle);
    this.#handle = undefined;
  }
}

defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = { BroadcastChannel };
