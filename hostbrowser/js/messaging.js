'use strict';
// Channels and messages. https://html.spec.whatwg.org/multipage/web-messaging.html

const { Event, events } = require('engine/event');
const { EventTarget, defineEventHandler } = require('engine/event-target');
const { refuse } = require('engine/runtime');
const { structuredClone } = require('engine/structured-clone');
const { defineInterface, internalSlots, kUncloneable } = require('engine/web-interface');
const tasks = require('internal/tasks');
const { isLoaded } = require('native/loop');
const profile = require('native/profile');

const CONSTRUCTION_KEY = Symbol('MessagePort');
const { dispatchEvent } = EventTarget.prototype;
const ports = internalSlots('MessagePort');
const openBroadcastChannels = new Set();
let lanes = 0;

class MessageEvent extends Event {
  #fields;

  constructor(type, options = undefined) {
    super(type, options);
    const { data, origin = '', lastEventId = '', source = null, ports = [] } = options ?? {};
    this.#fields = { data: data === undefined ? null : data, origin, lastEventId, source, ports: [...ports] };
  }

  static {
    for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get() {
          return name === 'data' && 'message' in events.of(this) ? events.of(this).message : this.#fields[name];
        },
      });
    }
  }
}

defineInterface(MessageEvent);

function deliver(target, message, fields) {
  const event = new MessageEvent('message', fields);
  Object.assign(events.of(event), { isTrusted: true, message });
  Reflect.apply(dispatchEvent, target, [event]);
}

function serialise(message, transfer) {
  const list = [...((Symbol.iterator in Object(transfer) ? transfer : transfer?.transfer) ?? [])];
  if (list.some((each) => ports.find(each))) refuse('transferring a MessagePort');
  return structuredClone(message, { transfer: list });
}

// Neither browser queues a task for a message while one for the same port waits or runs.
function queueWaitingMessages(port, isAfterMessage) {
  if (!port.isStarted || (port.queued > 0 && !isAfterMessage)) return;
  const count = isAfterMessage && profile.portDrainsInOneGo ? port.waiting.length : 1;
  for (const task of port.waiting.splice(0, count)) {
    port.queued++;
    tasks.post(task, port.lane);
  }
}

class MessagePort extends EventTarget {
  constructor(key = undefined) {
    if (key !== CONSTRUCTION_KEY) throw require('host/errors').illegalConstructor();
    super();
    ports.attach(this, { object: this, lane: `port ${++lanes}`, waiting: [], queued: 0 });
  }

  postMessage(message, transfer = undefined) {
    const copy = serialise(message, transfer);
    const { other } = ports.of(this);
    if (other === undefined) return;
    const receive = () => {
      if (!other.isClosed) deliver(other.object, copy);
      other.queued--;
      queueWaitingMessages(other, true);
    };
    other.waiting.push(tasks.createTask('message', 'port message', receive));
    queueWaitingMessages(other, false);
  }

  start() {
    ports.of(this).isStarted = true;
    queueWaitingMessages(ports.of(this), false);
  }

  close() {
    const port = ports.of(this);
    if (port.other !== undefined) port.other.other = undefined;
    Object.assign(port, { other: undefined, isClosed: true });
    port.waiting.splice(0).forEach((task) => tasks.cancel(task));
  }
}

defineInterface(MessagePort);
MessagePort.prototype[kUncloneable] = true;
defineEventHandler(MessagePort.prototype, 'messageerror');
defineEventHandler(MessagePort.prototype, 'message');
const { get, set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
const { start } = MessagePort.prototype;
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  get,
  set(handler) {
    set.call(this, handler);
    start.call(this);
  },
});

class MessageChannel {
  #port1 = new MessagePort(CONSTRUCTION_KEY);
  #port2 = new MessagePort(CONSTRUCTION_KEY);

  constructor() {
    ports.of(this.#port1).other = ports.of(this.#port2);
    ports.of(this.#port2).other = ports.of(this.#port1);
  }

  get port1() {
    return this.#port1;
  }

  get port2() {
    return this.#port2;
  }
}

defineInterface(MessageChannel);

class BroadcastChannel extends EventTarget {
  #name;

  constructor(name) {
    super();
    this.#name = `${name}`;
    openBroadcastChannels.add(this);
  }

  get name() {
    return this.#name;
  }

  postMessage(message) {
    if (!openBroadcastChannels.has(this)) {
      throw new (require('engine/dom-exception').DOMException)('Channel is closed', 'InvalidStateError');
    }
    for (const channel of openBroadcastChannels) {
      if (channel === this || channel.#name !== this.#name) continue;
      const copy = structuredClone(message);
      const receive = () => openBroadcastChannels.has(channel) && deliver(channel, copy);
      tasks.queueTask('message', 'broadcast message', receive, { lane: 'broadcast', latency: 'broadcast' });
    }
  }

  close() {
    openBroadcastChannels.delete(this);
  }
}

defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

function postMessage(message, options = undefined, transfer = undefined) {
  const copy = serialise(message, transfer ?? (typeof options === 'object' ? options : undefined));
  const priority = profile.windowMessagesWaitForLoad && !isLoaded() ? 'background' : undefined;
  require('window');
  tasks.queueTask('message', 'window message', () => deliver(globalThis, copy, { source: globalThis }), { priority });
}

module.exports = { BroadcastChannel, MessageChannel, MessageEvent, MessagePort, postMessage };
