'use strict';
// Structured serialization. https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
//
// An object becomes a record: an array that starts with its kind, and holds primitives, ArrayBuffers, other records
// and the host's own handles. Records can be packed for another agent.

const { DOMException } = require('engine/dom-exception');
const { kindOf } = require('engine/inspect');
const { detach, refuse } = require('engine/runtime');
const {
  cloneableProxies,
  interfaceOf,
  kSerialize,
  kTransfer,
  kUncloneable,
  sharedViews,
} = require('engine/web-interface');
const web = require('host/web');

const ERROR_CLASSES = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const UNSUPPORTED = 'Cannot clone object of unsupported type.';
const BOXES = { Boolean, Number, String, BigInt };

const markedUncloneable = new WeakSet();

const cloneError = (message) => new DOMException(message, 'DataCloneError');

function cannotClone(value, kind) {
  if (typeof value === 'symbol') return cloneError(`${String(value)} could not be cloned.`);
  if (typeof value === 'function') return cloneError(`${Function.prototype.toString.call(value)} could not be cloned.`);
  const hasOwnTag = kind === 'Generator' || kind === 'Module' || kind.endsWith('Iterator');
  const name = kind === 'Proxy' || kind === 'Arguments' ? 'Object' : kind;
  return cloneError(`${hasOwnTag ? `[object ${kind}]` : `#<${name}>`} could not be cloned.`);
}

function writeProperties(record, object, write) {
  // A getter may delete a later property.
  for (const key of Object.keys(object)) if (Object.hasOwn(object, key)) record.push(key, write(object[key]));
}

function writeError(record, error, write) {
  const { name, stack } = error;
  const message = Object.getOwnPropertyDescriptor(error, 'message')?.value;
  record.push(Object.hasOwn(ERROR_CLASSES, name) ? name : 'Error', message === undefined ? message : `${message}`);
  record.push(typeof stack === 'string' ? stack : undefined);
  if (Object.hasOwn(error, 'cause')) record.push(write(error.cause));
}

function fillRecord(record, value, kind, write) {
  if ((kind === 'Object' || kind === 'Error') && markedUncloneable.has(value)) throw cloneError(UNSUPPORTED);
  if (sharedViews.has(value)) {
    const { view, shared } = sharedViews.get(value);
    record.push('View', kindOf(view), write(shared), view.byteOffset, view.length ?? view.byteLength);
  } else if (cloneableProxies.has(value)) {
    record.push('Platform', ...cloneableProxies.get(value));
  } else if (value instanceof DOMException) {
    if (web.clonesPlatformObjectsAsPlain) record.push('Object');
    else record.push('DOMException', value.message, value.name);
  } else if (Object.hasOwn(BOXES, kind)) {
    record.push('Box', BOXES[kind].prototype.valueOf.call(value));
  } else if (kind !== 'Proxy' && value[kSerialize]) {
    record.push('Platform', ...value[kSerialize](write));
  } else if (ArrayBuffer.isView(value)) {
    record.push('View', kind, write(value.buffer), value.byteOffset, value.length ?? value.byteLength);
  } else {
    record.push(kind);
    fillByKind(record, value, kind, write);
  }
}

function fillByKind(record, value, kind, write) {
  switch (kind) {
    case 'Object':
      if (!web.clonesInterfaces && interfaceOf(value)) {
        throw cloneError(`${interfaceOf(value)} object could not be cloned.`);
      }
      // A prototype inherits the mark, and is no instance.
      if (value[kUncloneable] && !Object.hasOwn(value, 'constructor') && !web.clonesPlatformObjectsAsPlain) {
        throw cloneError(UNSUPPORTED);
      }
      return writeProperties(record, value, write);
    case 'Array':
      record.push(value.length);
      return writeProperties(record, value, write);
    case 'Date':
      return record.push(Date.prototype.getTime.call(value));
    case 'RegExp':
      return record.push(value.source, value.flags);
    case 'Map':
      return [...Map.prototype.entries.call(value)].forEach(([key, item]) => record.push(write(key), write(item)));
    case 'Set':
      return [...Set.prototype.values.call(value)].forEach((item) => record.push(write(item)));
    case 'Error':
      return writeError(record, value, write);
    case 'ArrayBuffer':
      if (value.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
      return record.push(new Uint8Array(value).slice().buffer);
    default:
      throw cannotClone(value, kind);
  }
}

// Returns [the value's record, the records of the platform objects that are transferred].
function serialize(value, listed = []) {
  const transfer = listed.length > 0 && web.vetTransfers ? web.vetTransfers(listed) : listed;
  const records = new Map();
  const buffers = transfer.filter((each) => kindOf(each) === 'ArrayBuffer' && !each.detached);
  const objects = transfer.filter((each) => each?.[kTransfer]);
  if (new Set([...buffers, ...objects]).size < transfer.length) {
    refuse('transferring this object');
  }
  const moves = objects.map((object) => object[kTransfer]());
  objects.forEach((object, i) => records.set(object, ['Platform', ...moves[i].fields]));

  function write(original) {
    if (typeof original === 'symbol') throw cannotClone(original);
    const kind = kindOf(original);
    if (kind === undefined) return original;
    if (!records.has(original)) {
      records.set(original, []);
      fillRecord(records.get(original), original, kind, write);
    }
    return records.get(original);
  }

  const root = write(value);
  for (const buffer of buffers) detach(buffer);
  for (const move of moves) move.detach();
  return [root, objects.map((object) => records.get(object))];
}

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

// Makes the object without its contents, so that a cycle can refer to it before it is filled.
function emptyObject(record, read) {
  const [kind, first, second] = record;
  switch (kind) {
    case 'Platform':
      return require(first).revive(record.slice(2), read);
    case 'View':
      return new globalThis[first](read(second), record[3], record[4]);
    case 'DOMException':
      return new DOMException(first, second);
    case 'Box':
      return Object(first);
    case 'Array':
      return new Array(first);
    case 'Date':
      return new Date(first);
    case 'RegExp':
      return new RegExp(first, second);
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Error':
      return new ERROR_CLASSES[first](second);
    case 'ArrayBuffer':
      return first;
    default:
      return {};
  }
}

function fillObject(object, record, read) {
  const [kind] = record;
  if (kind === 'Map') {
    for (let i = 1; i < record.length; i += 2) object.set(read(record[i]), read(record[i + 1]));
  } else if (kind === 'Set') {
    for (let i = 1; i < record.length; i++) object.add(read(record[i]));
  } else if (kind === 'Error') {
    define(object, 'stack', record[3], false);
    if (record.length > 4) define(object, 'cause', read(record[4]), false);
  } else if (kind === 'Object' || kind === 'Array') {
    for (let i = kind === 'Array' ? 2 : 1; i < record.length; i += 2)
      define(object, record[i], read(record[i + 1]), true);
  }
}

// Takes what serialize returned, once. It returns { value, transferred }.
function deserialize([root, moved]) {
  const objects = new Map();

  function read(record) {
    if (!Array.isArray(record)) return record;
    if (!objects.has(record)) {
      objects.set(record, emptyObject(record, read));
      fillObject(objects.get(record), record, read);
    }
    return objects.get(record);
  }

  const transferred = moved.map(read);
  return { value: read(root), transferred };
}

// These two are serialize and deserialize by way of a parcel, which any agent can unpack, any number of times.
const pack = (value, transfer) => require('engine/parcels').pack(serialize(value, transfer));
const unpack = (parcel) => deserialize(require('engine/parcels').unpack(parcel));

module.exports = { cloneError, deserialize, markedUncloneable, pack, serialize, unpack };
