'use strict';
// MessageChannel and MessagePort. Their queues are in ports.go.

const { targets } = require('engine/event-listeners');
const { Event, defineEventHandler, dispatch } = require('engine/event-target');
const { cloneError, pack, unpack } = require('engine/serialization');
const { defineInspect, kSerialize, kTransfer } = require('engine/web-interface');
const { runAtTopLevel } = require('internal/context');
const { NodeEventTarget, emitHybrid, messageEvent } = require('internal/messaging/hybrid-target');
const quirks = require('internal/quirks/workers');
const native = require('native/ports');

const errors = () => require('internal/errors');

// A port that has been transferred has no handle.
const handles = new WeakMap();

function openHandle(port) {
  const handle = handles.get(port);
  return handle === undefined || native.isClosing(handle) ? undefined : handle;
}

function checkReceiver(port) {
  if (!(port instanceof MessagePort)) throw new TypeError('Illegal invocation');
}

function withHandle(port, action, ...args) {
  checkReceiver(port);
  const handle = openHandle(port);
  return handle === undefined ? undefined : action(handle, ...args);
}

// A port that is closing still has its messages.
function withQueue(port, action) {
  const handle = handles.get(port);
  return handle === undefined || native.isClosed(handle) ? undefined : action(handle);
}

// A port runs, and keeps the loop alive, for as long as it has a listener for messages.
function followListeners(port, count) {
  withHandle(port, native.setReferenced, count > 0);
  withQueue(port, count > 0 ? native.start : native.stop);
}

function transferListOf(transfer) {
  if (transfer === undefined || transfer === null) return [];
  return require('internal/messaging/arguments').transferListOf(transfer);
}

// Returns the parcel, and the handles of the ports in it.
function packMessage(value, transfer) {
  const carried = transfer.map((each) => handles.get(each)).filter((handle) => handle !== undefined);
  return [pack(value, transfer), carried];
}

// Snippets see this function as the class of a port.
function MessagePort() {
  throw errors().coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}

class Port extends NodeEventTarget {
  constructor(handle, name) {
    super();
    handles.set(this, handle);
    native.attach(handle, name, (parcel) => {
      const { value: data, transferred } = runAtTopLevel(() => unpack(parcel));
      emitHybrid(this, 'message', data, () =>
        messageEvent(
          data,
          transferred.filter((each) => each instanceof Port),
        ),
      );
    });
    const listeners = targets.of(this);
    listeners.onAdded = (type) => {
      if (type === 'message' && this.listenerCount(type) === 1) followListeners(this, 1);
      if (type === 'close' && handles.has(this)) native.watchClose(handle, () => dispatch(this, new Event('close')));
    };
    listeners.onRemoved = (type) => type === 'message' && this.listenerCount(type) === 0 && followListeners(this, 0);
  }

  postMessage(value, transfer = undefined) {
    checkReceiver(this);
    if (arguments.length === 0) {
      throw errors().coded(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    }
    const list = transferListOf(transfer);
    if (list.includes(this)) throw cloneError('Transfer list contains source port');
    const [parcel, carried] = packMessage(value, list);
    return withHandle(this, (handle) => {
      const hasLostPeer = native.post(handle, parcel, carried);
      if (hasLostPeer)
        process.emitWarning('The target port was posted to itself, and the communication channel was lost');
      return true;
    });
  }

  start() {
    withHandle(this, native.start);
  }

  ref() {
    withHandle(this, native.setReferenced, true);
  }

  unref() {
    withHandle(this, native.setReferenced, false);
  }

  hasRef() {
    checkReceiver(this);
    return handles.has(this) && native.isReferenced(handles.get(this));
  }

  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    withHandle(this, native.close);
  }

  [kSerialize]() {
    const message = 'Object that needs transfer was found in message but not listed in transferList';
    throw quirks.portLeftBehindIsTypeError
      ? errors().coded(TypeError, 'ERR_MISSING_TRANSFERABLE_IN_TRANSFER_LIST', message)
      : cloneError(message);
  }

  [kTransfer]() {
    const handle = openHandle(this);
    if (handle === undefined) throw cloneError('MessagePort in transfer list is already detached');
    const detach = () => {
      handles.delete(this);
      native.detach(handle);
    };
    return { fields: ['internal/messaging/ports', handle], detach };
  }
}

Object.setPrototypeOf(MessagePort, NodeEventTarget).prototype = Port.prototype;
Port.prototype.constructor = MessagePort;
defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');
defineInspect(MessagePort, () => require('engine/runtime').refuse('printing a MessagePort'));

const newPort = (handle, name = 'port message') => new Port(handle, name);

function MessageChannel() {
  if (!new.target)
    throw errors().coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  [this.port1, this.port2] = native.channel().map((handle) => newPort(handle));
}

function receiveMessageOnPort(port) {
  const source = require('internal/messaging/broadcast').portOf(port) ?? port;
  if (!(source instanceof MessagePort)) {
    throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  }
  const parcel = withQueue(source, native.receiveNow);
  return parcel === undefined ? undefined : { message: unpack(parcel).value };
}

module.exports = {
  MessageChannel,
  MessagePort,
  followListeners,
  handleOf: (port) => handles.get(port),
  newPort,
  packMessage,
  receiveMessageOnPort,
  revive: ([handle]) => newPort(handle),
};
