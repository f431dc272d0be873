'use strict';
// How Node checks a transfer list, and the ports of a MessageEvent.

const { inspect, kindOf } = require('engine/inspect');
const { guessedWords } = require('engine/runtime');
const { cloneError } = require('engine/serialization');
const { coded, invalidArgType } = require('internal/errors');
const { isMarkedAsUntransferable } = require('internal/messaging/marks');
const quirks = require('internal/quirks/workers');

const isObject = (value) => Object(value) === value;
const isPort = (value) => value instanceof require('internal/messaging/ports').MessagePort;

// Returns undefined for what cannot be iterated to the end.
function itemsOf(iterable) {
  const iterator = isObject(iterable) && typeof iterable[Symbol.iterator] === 'function' && iterable[Symbol.iterator]();
  if (typeof iterator?.next !== 'function') return undefined;
  const items = [];
  for (let result; isObject((result = iterator.next())); items.push(result.value)) {
    if (result.done) return items;
  }
  return undefined;
}

// Takes the second argument of postMessage.
function transferListOf(given) {
  const reject = (name) => {
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
  };
  if (!isObject(given)) reject('transferList');
  const listed = itemsOf(given);
  if (listed) return listed;
  const { transfer = [] } = given;
  return itemsOf(transfer) ?? reject('options.transfer');
}

// An instance of a class may be one of Node's that can be transferred.
const isPlainData = (value) =>
  !isObject(value) ||
  ArrayBuffer.isView(value) ||
  value instanceof SharedArrayBuffer ||
  [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value));

// Returns those that are to be transferred.
function vetTransfers(given) {
  const list = quirks.copiesUntransferable ? given.filter((item) => !isMarkedAsUntransferable(item)) : given;
  for (const [index, item] of list.entries()) {
    const isBuffer = kindOf(item) === 'ArrayBuffer' && !(item instanceof SharedArrayBuffer);
    if (isMarkedAsUntransferable(item) || (isBuffer && item.detached && !quirks.copiesUntransferable)) {
      throw cloneError('Cannot transfer object of unsupported type.');
    }
    if (isPlainData(item)) {
      throw quirks.badTransferIsTypeError
        ? coded(TypeError, 'ERR_INVALID_TRANSFER_OBJECT', 'Found invalid object in transferList')
        : cloneError('Found invalid value in transferList.');
    }
    if (list.indexOf(item) < index && (isBuffer || isPort(item))) {
      throw cloneError(`Transfer list contains duplicate ${isBuffer ? 'ArrayBuffer' : 'MessagePort'}`);
    }
  }
  return list;
}

function checkPort(value, name) {
  if (isPort(value)) return;
  if (quirks.ownsMessageEvent) throw invalidArgType(`init.${name}`, 'MessagePort', value);
  const shown = typeof value === 'string' ? `"${value}"` : inspect(value);
  throw new TypeError(
    `MessageEvent constructor: Expected eventInitDict.${name} ("${shown}") to be an instance of MessagePort.`,
  );
}

function checkMessagePorts(source, ports) {
  if (typeof ports?.[Symbol.iterator] !== 'function' || (!isObject(ports) && !quirks.ownsMessageEvent)) {
    if (quirks.ownsMessageEvent) throw new TypeError('ports is not iterable');
    const subject = `MessageEvent constructor: eventInitDict.ports${isObject(ports) ? '' : ` (${inspect(ports)})`}`;
    throw new TypeError(
      typeof ports === 'string' ? guessedWords(`${subject} is not iterable.`) : `${subject} is not iterable.`,
    );
  }
  if (source !== null) checkPort(source, 'source');
  const list = [...ports];
  list.forEach((port, index) => checkPort(port, `ports[${index}]`));
  return list;
}

module.exports = { checkMessagePorts, transferListOf, vetTransfers };
