'use strict';
// What every postMessage shares. https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
//
// A payload is a primitive or a parcel, either of which any agent can receive.

const { dispatchTrusted } = require('engine/event-target');
const { receivedMessage } = require('engine/message-event');
const { refuse } = require('engine/runtime');
const { internalSlots, kSerialize } = require('engine/web-interface');
const web = require('host/web');

const ports = internalSlots('MessagePort');
const errors = () => require('internal/task-errors');

Object.defineProperty(require('native/window').prototype, kSerialize, {
  value() {
    throw require('engine/serialization').cloneError(`#<${this[Symbol.toStringTag]}> could not be cloned.`);
  },
});

const isPrimitive = (value) => Object(value) !== value && typeof value !== 'symbol';

function faultOf(item, isRepeated, source) {
  const port = ports.find(item);
  if (port === undefined && require('engine/inspect').kindOf(item) !== 'ArrayBuffer') return 'notTransferable';
  if (item === source) return 'sourcePort';
  if (isRepeated) return port ? 'repeatedPort' : 'repeatedBuffer';
  return port?.isDetached && 'detachedPort';
}

// `transfer` is a list or an options object, and `source` the sending port.
function transferList(call, transfer, source) {
  if (transfer === undefined || transfer === null) return [];
  if (isPrimitive(transfer)) throw errors().notTransferList(call);
  const { transfer: given = [], includeUserActivation } = Symbol.iterator in transfer ? { transfer } : transfer;
  if (includeUserActivation && web.hasUserActivation) refuse('includeUserActivation');
  if (isPrimitive(given) || !(Symbol.iterator in given))
    throw require('host/errors').invalidArgType('transfer', 'sequence');
  const list = [...given];
  if (list.some(isPrimitive)) throw errors().primitiveInTransferList(call);
  list.forEach((item, index) => {
    const fault = faultOf(item, list.indexOf(item) < index, source);
    if (fault) throw errors().notTransferred(call, fault, index);
  });
  return list;
}

function holdsDetachedView(value, seen = new Set()) {
  if (isPrimitive(value) || seen.has(value)) return false;
  if (ArrayBuffer.isView(value)) return value.buffer.detached;
  return Object.values(value).some((each) => holdsDetachedView(each, seen.add(value)));
}

function payloadOf(call, value, transfer = undefined, source = undefined) {
  const list = transferList(call, transfer, source);
  if (list.length === 0 && isPrimitive(value)) return value;
  const detached = list.findIndex((item) => item.detached);
  if (detached >= 0) {
    const fault = holdsDetachedView(value) ? 'detachedView' : 'detachedBuffer';
    throw errors().notTransferred(call, fault, detached);
  }
  try {
    return require('engine/serialization').pack(value, list);
  } catch (error) {
    throw error?.name === 'DataCloneError' ? errors().notCloned(call, error.message) : error;
  }
}

const open = (payload) => (isPrimitive(payload) ? { value: payload } : require('engine/serialization').unpack(payload));
const receivedValue = (payload) => open(payload).value;

function deliver(target, payload, fields = undefined) {
  const { value, transferred } = open(payload);
  dispatchTrusted(target, receivedMessage({ ...fields, data: value, ports: transferred }));
}

function structuredClone(value, options = undefined) {
  const call = [require('native/window').scopeName, 'structuredClone'];
  if (arguments.length === 0) throw errors().noArgument(call);
  return receivedValue(payloadOf(call, value, { transfer: options?.transfer }));
}

module.exports = { deliver, payloadOf, ports, receivedValue, structuredClone };
