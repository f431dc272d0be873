'use strict';
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts

const { EventTarget, defineEventHandler } = require('engine/event-target');
const { defineInterface } = require('engine/web-interface');
const tasks = require('internal/tasks');
const { deliver } = require('messaging/message-event');
const { serialise } = require('messaging/transfer');

const POST_MESSAGE = ['BroadcastChannel', 'postMessage'];

const openChannels = new Set();
const errors = () => require('internal/task-errors');

class BroadcastChannel extends EventTarget {
  #name;

  constructor(name) {
    if (arguments.length === 0) throw errors().noArgument(['BroadcastChannel']);
    super();
    this.#name = `${name}`;
    openChannels.add(this);
  }

  get name() {
    return this.#name;
  }

  postMessage(message) {
    if (arguments.length === 0) throw errors().noArgument(POST_MESSAGE);
    if (!openChannels.has(this)) throw errors().closedChannel(POST_MESSAGE);
    const { data } = serialise(POST_MESSAGE, message);
    for (const channel of openChannels) {
      if (channel === this || channel.#name !== this.#name) continue;
      const fields = { ...serialise(POST_MESSAGE, data), origin: globalThis.location.origin };
      const receive = () => openChannels.has(channel) && deliver(channel, fields);
      tasks.queueTask('message', 'broadcast message', receive, { lane: 'broadcast', latency: 'relay' });
    }
  }

  close() {
    openChannels.delete(this);
  }
}

defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = { BroadcastChannel };
