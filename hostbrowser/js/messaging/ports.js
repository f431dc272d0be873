'use strict';
// MessageChannel and its ports. https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports

const { getEventHandler, setEventHandler } = require('engine/event-handlers');
const { EventTarget, defineEventHandler } = require('engine/event-target');
const { defineInterface, kCopy } = require('engine/web-interface');
const tasks = require('internal/tasks');
const { deliver } = require('messaging/message-event');
const { ports, serialise, successorOf } = require('messaging/transfer');
const profile = require('native/profile');

const CONSTRUCTION_KEY = Symbol('MessagePort');
const POST_MESSAGE = ['MessagePort', 'postMessage'];
let lanes = 0;

// One end of a channel, which outlives the `object` that a transfer replaces. Its messages are `waiting` until their
// tasks are `queued` for an object.
const newEnd = (object) => ({ object, lane: `port ${++lanes}`, waiting: [], queued: new Map() });

// Neither browser queues a task for a message while one for the same port waits or runs.
function queueWaitingMessages(end, isAfterMessage = false) {
  if (!end.isStarted || (end.queued.size > 0 && !isAfterMessage && !end.isShipped)) return;
  const takesAll = end.isShipped || (isAfterMessage && profile.portDrainsInOneGo);
  for (const task of end.waiting.splice(0, takesAll ? Infinity : 1)) {
    end.queued.set(task, end.object);
    if (end.isShipped) tasks.expect(task, end.lane, 'relay');
    else tasks.post(task, end.lane);
  }
}

function start(end) {
  end.isStarted = true;
  queueWaitingMessages(end);
}

class MessagePort extends EventTarget {
  constructor(key = undefined) {
    if (key !== CONSTRUCTION_KEY) throw require('host/errors').illegalConstructor();
    super();
    ports.attach(this, newEnd(this));
  }

  postMessage(message, transfer = undefined) {
    const { other } = ports.of(this);
    if (arguments.length === 0) throw require('internal/task-errors').noArgument(POST_MESSAGE);
    const fields = serialise(POST_MESSAGE, message, transfer, this);
    if (other === undefined) return;
    const task = tasks.createTask('message', 'port message', () => {
      other.running = task;
      deliver(other.queued.get(task), fields);
      other.queued.delete(task);
      queueWaitingMessages(other, true);
    });
    other.waiting.push(task);
    queueWaitingMessages(other);
  }

  start() {
    start(ports.of(this));
  }

  close() {
    const end = ports.of(this);
    if (end.other !== undefined) end.other.other = undefined;
    end.other = undefined;
    if (profile.closedPortDrains) end.isDetached = true;
    else [...end.queued.keys(), ...end.waiting.splice(0)].forEach((task) => tasks.cancel(task));
  }

  get onmessage() {
    return getEventHandler(this, 'message');
  }

  set onmessage(handler) {
    setEventHandler(this, 'message', handler);
    start(ports.of(this));
  }

  [kCopy]() {
    return successorOf(this);
  }
}

defineInterface(MessagePort);
defineEventHandler(MessagePort.prototype, 'messageerror');

const newPort = () => new MessagePort(CONSTRUCTION_KEY);

// Gives a port's end to its successor, with the messages that it has not delivered.
function movePort(port, successor) {
  const end = ports.of(port);
  const keepsQueued = profile.transferredPortsAreRemote && !end.isShipped;
  const undelivered = keepsQueued ? [] : [...end.queued.keys()].filter((task) => task !== end.running);
  for (const task of undelivered) {
    tasks.withdraw(task);
    end.queued.delete(task);
  }
  Object.assign(end, { object: successor, isStarted: false, waiting: [...undelivered, ...end.waiting] });
  for (const each of [end, end.other ?? end]) each.isShipped = profile.transferredPortsAreRemote;
  ports.attach(successor, end);
  ports.attach(port, { ...newEnd(port), isDetached: true });
}

class MessageChannel {
  #port1 = newPort();
  #port2 = newPort();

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

module.exports = { MessageChannel, MessagePort, movePort, newPort };
