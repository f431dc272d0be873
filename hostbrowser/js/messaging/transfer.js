'use strict';
// Cloning that can move ports. https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer

const { internalSlots } = require('engine/web-interface');

const ports = internalSlots('MessagePort');
const errors = () => require('internal/task-errors');

// The new object for each port that is being transferred.
let successors = new Map();

function successorOf(port) {
  if (!successors.has(port)) throw errors().portLeftBehind();
  return successors.get(port);
}

const isPrimitive = (value) => Object(value) !== value && typeof value !== 'symbol';

function checkPorts(call, list, source) {
  list.forEach((each, index) => {
    const port = ports.find(each);
    if (port === undefined) return;
    if (each === source) throw errors().notTransferred(call, 'sourcePort', index);
    if (list.indexOf(each) < index) throw errors().notTransferred(call, 'repeatedPort', index);
    if (port.isDetached) throw errors().notTransferred(call, 'detachedPort', index);
  });
}

// Returns a message's `data` and `ports`. `transfer` is a list or an options object, and `source` the sending port.
function serialise(call, value, transfer = undefined, source = undefined) {
  const list = [...((Symbol.iterator in Object(transfer) ? transfer : transfer?.transfer) ?? [])];
  if (list.length === 0 && isPrimitive(value)) return { data: value };
  checkPorts(call, list, source);
  const moved = list.filter(ports.find);
  const outer = successors;
  successors = new Map(moved.map((port) => [port, require('messaging/ports').newPort()]));
  try {
    const buffers = list.filter((each) => !successors.has(each));
    const data = require('engine/structured-clone').structuredClone(value, { transfer: buffers });
    for (const [port, successor] of successors) require('messaging/ports').movePort(port, successor);
    return { data, ports: [...successors.values()] };
  } catch (error) {
    throw error?.name === 'DataCloneError' ? errors().notCloned(call, error.message) : error;
  } finally {
    successors = outer;
  }
}

function structuredClone(value, options = undefined) {
  const call = ['Window', 'structuredClone'];
  if (arguments.length === 0) throw errors().noArgument(call);
  return serialise(call, value, options?.transfer).data;
}

module.exports = { ports, serialise, structuredClone, successorOf };
