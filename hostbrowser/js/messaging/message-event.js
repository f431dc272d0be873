'use strict';
// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface

const { Event, events } = require('engine/event');
const { dispatch } = require('engine/event-target');
const { defineInterface, internalSlots } = require('engine/web-interface');

const messages = internalSlots('MessageEvent');

class MessageEvent extends Event {
  constructor(type, options = undefined) {
    super(type, options);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = options ?? {};
    messages.attach(this, { data, origin, lastEventId, source, ports: Object.freeze([...ports]) });
  }
}

for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
  Object.defineProperty(MessageEvent.prototype, name, {
    configurable: true,
    get() {
      return messages.of(this)[name];
    },
  });
}

defineInterface(MessageEvent);

// Fires a message at a target. Unlike the constructor, it keeps `data` that is undefined.
function deliver(target, fields) {
  const event = new MessageEvent('message', fields);
  messages.of(event).data = fields.data;
  events.of(event).isTrusted = true;
  dispatch(target, event);
}

module.exports = { MessageEvent, deliver };
