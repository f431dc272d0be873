'use strict';
// MessageEvent. https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface

const { Event } = require('engine/event');
const { defineGetters, defineInterface, internalSlots } = require('engine/web-interface');
const web = require('host/web');

const messages = internalSlots('MessageEvent');

function portList(source, ports = []) {
  const isEmpty = source === null && Array.isArray(ports) && ports.length === 0;
  return web.checkMessagePorts && !isEmpty ? web.checkMessagePorts(source, ports) : [...ports];
}

class MessageEvent extends Event {
  constructor(type, options = undefined) {
    super(type, options);
    const { data = null, origin = '', lastEventId = '', source = null, ports } = options ?? {};
    messages.attach(this, {
      data,
      origin: `${origin}`,
      lastEventId: `${lastEventId}`,
      source,
      ports: Object.freeze(portList(source, ports)),
    });
  }
}

// The fast path may call a getter of this file, and of no other library, so that a worker's loop can run to event.data.
for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
  Object.defineProperty(MessageEvent.prototype, name, {
    configurable: true,
    get() {
      return messages.of(this)[name];
    },
  });
}

if (web.hasUserActivation) defineGetters(MessageEvent, { userActivation: () => null });
defineInterface(MessageEvent);

// Unlike the constructor, this keeps data that is undefined.
function receivedMessage(fields) {
  const event = new MessageEvent('message', fields);
  messages.of(event).data = fields.data;
  return event;
}

module.exports = { MessageEvent, receivedMessage };
