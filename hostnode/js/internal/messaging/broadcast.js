'use strict';
// BroadcastChannel, which is a port that is started from the first.

const { targets } = require('engine/event-listeners');
const { EventTarget, defineEventHandler, dispatch } = require('engine/event-target');
const { defineInterface, domException, internalSlots } = require('engine/web-interface');
const { messageEvent } = require('internal/messaging/hybrid-target');
const { newPort } = require('internal/messaging/ports');
const native = require('native/ports');

const channels = internalSlots('BroadcastChannel');

class BroadcastChannel extends EventTarget {
  constructor(name) {
    if (arguments.length === 0) throw require('internal/errors').missingArgs('name');
    super();
    const port = newPort(native.join(`${name}`), 'broadcast message');
    channels.attach(this, { name: `${name}`, port });
    port.on('message', (data) => dispatch(this, messageEvent(data)));
    // Starting it again gives its steps the line of the listener.
    targets.of(this).onAdded = () => port.start();
  }

  get name() {
    return channels.of(this).name;
  }

  close() {
    const channel = channels.of(this);
    channel.port?.removeAllListeners('message').close();
    channel.port = undefined;
  }

  postMessage(message) {
    const { port } = channels.of(this);
    if (arguments.length === 0) throw require('internal/errors').missingArgs('message');
    if (port === undefined) throw domException('BroadcastChannel is closed.', 'InvalidStateError');
    port.postMessage(message);
  }

  ref() {
    channels.of(this).port?.ref();
    return this;
  }

  unref() {
    channels.of(this).port?.unref();
    return this;
  }
}

defineInterface(BroadcastChannel, (channel) => ({
  name: channel.name,
  active: channels.of(channel).port !== undefined,
}));
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = { BroadcastChannel, portOf: (channel) => channels.find(channel)?.port };
