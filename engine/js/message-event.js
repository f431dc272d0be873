'use strict';
// MessageEvent. https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface

const { Event, events } = require('engine/event');
const { defineInterface } = require('engine/web-interface');

class MessageEvent extends Event {
  constructor(type, options = undefined) {
    super(type, options);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = options ?? {};
    events.of(this).fields = { data, origin, lastEventId, source, ports: Object.freeze([...ports]) };
  }
}

for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
  Object.defineProperty(MessageEvent.prototype, name, {
    configurable: true,
    get() {
      return events.of(this).fields[name];
    },
  });
}

defineInterface(MessageEvent);

// Unlike the constructor, this keeps data that is undefined.
function receivedMessage(fields) {
  const event = new MessageEvent('message', fields);
  events.of(event).fields.data = fields.data;
  return event;
}

module.exports = { MessageEvent, receivedMessage };
