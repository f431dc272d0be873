'use strict';
// MessageChannel and its ports. https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports

const { getEventHandler, setEventHandler } = require('engine/event-handlers');
const { EventTarget, defineEventHandler } = require('engine/event-target');
const { defineInterface, kSerialize, kTransfer } = require('engine/web-interface');
const { deliver, payloadOf, ports } = require('messaging/transfer');
const native = require('native/ports');
const profile = require('native/profile');

const CONSTRUCTION_KEY = Symbol('MessagePort');
const POST_MESSAGE = ['MessagePort', 'postMessage'];
const errors = () => require('internal/task-errors');

// A port that has been transferred has no end.
function withEnd(port, action, ...args) {
  const { end } = ports.of(port);
  if (end !== undefined) action(end, ...args);
}

class MessagePort extends EventTarget {
  constructor(key = undefined, end = undefined) {
    if (key !== CONSTRUCTION_KEY) throw require('host/errors').illegalConstructor();
    super();
    ports.attach(this, { end });
    native.attach(end, (payload) => deliver(this, payload));
  }

  postMessage(message, transfer = undefined) {
    ports.of(this);
    if (arguments.length === 0) throw errors().noArgument(POST_MESSAGE);
    withEnd(this, native.post, payloadOf(POST_MESSAGE, message, transfer, this));
  }

  start() {
    withEnd(this, native.start);
  }

  close() {
    withEnd(this, native.close);
    if (profile.closedPortDrains) ports.of(this).isDetached = true;
  }

  get onmessage() {
    return getEventHandler(this, 'message');
  }

  set onmessage(handler) {
    setEventHandler(this, 'message', handler);
    withEnd(this, native.start);
  }

  [kSerialize]() {
    throw errors().portLeftBehind();
  }

  [kTransfer]() {
    const detach = () => {
      withEnd(this, native.detach);
      ports.attach(this, { isDetached: true });
    };
    return { fields: ['messaging/ports', ports.of(this).end], detach };
  }
}

defineInterface(MessagePort);
defineEventHandler(MessagePort.prototype, 'messageerror');

const newPort = (end) => new MessagePort(CONSTRUCTION_KEY, end);

class MessageChannel {
  #ports = native.channel().map(newPort);

  get port1() {
    return this.#ports[0];
  }

  get port2() {
    return this.#ports[1];
  }
}

defineInterface(MessageChannel);

module.exports = { MessageChannel, MessagePort, revive: ([end]) => newPort(end) };
