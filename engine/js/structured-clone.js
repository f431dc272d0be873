'use strict';
// structuredClone. https://html.spec.whatwg.org/multipage/structured-data.html#structured-cloning

const { DOMException } = require('engine/dom-exception');
const { kindOf } = require('engine/inspect');
const { detach, refuse } = require('engine/runtime');
const { kCopy, kUncloneable } = require('engine/web-interface');
const web = require('host/web');

const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const BOXES = { Boolean, Number, String, BigInt };

const cloneError = (message) => new DOMException(message, 'DataCloneError');

function cannotClone(value, kind) {
  if (typeof value === 'symbol') return cloneError(`${String(value)} could not be cloned.`);
  if (typeof value === 'function') return cloneError(`${Function.prototype.toString.call(value)} could not be cloned.`);
  const hasOwnTag = kind === 'Generator' || kind === 'Module' || kind.endsWith('Iterator');
  const name = kind === 'Proxy' || kind === 'Arguments' ? 'Object' : kind;
  return cloneError(`${hasOwnTag ? `[object ${kind}]` : `#<${name}>`} could not be cloned.`);
}

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

function copyError(error) {
  const ErrorClass = ERROR_CLASSES.find(({ name }) => name === error.name) ?? Error;
  return new ErrorClass(Object.getOwnPropertyDescriptor(error, 'message')?.value);
}

// Makes the copy without its contents, so that a cycle can refer to it before it is filled.
function emptyCopy(value, kind, clone) {
  if (value instanceof DOMException)
    return web.clonesPlatformObjectsAsPlain ? {} : new DOMException(value.message, value.name);
  if (Object.hasOwn(BOXES, kind)) return Object(BOXES[kind].prototype.valueOf.call(value));
  if (ArrayBuffer.isView(value)) {
    return new globalThis[kind](clone(value.buffer), value.byteOffset, value.length ?? value.byteLength);
  }
  switch (kind) {
    case 'Object':
      if (value[kCopy]) return value[kCopy]();
      if (value[kUncloneable] && !web.clonesPlatformObjectsAsPlain) {
        throw cloneError('Cannot clone object of unsupported type.');
      }
      return {};
    case 'Array':
      return new Array(value.length);
    case 'Date':
      return new Date(Date.prototype.getTime.call(value));
    case 'RegExp':
      return new RegExp(value.source, value.flags);
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Error':
      return copyError(value);
    case 'ArrayBuffer':
      if (value.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
      return new Uint8Array(value).slice().buffer;
    default:
      throw cannotClone(value, kind);
  }
}

function fill(copy, value, kind, clone) {
  if (kind === 'Map') {
    for (const [key, item] of [...Map.prototype.entries.call(value)]) copy.set(clone(key), clone(item));
  } else if (kind === 'Set') {
    for (const item of [...Set.prototype.values.call(value)]) copy.add(clone(item));
  } else if (kind === 'Error') {
    define(copy, 'stack', typeof value.stack === 'string' ? value.stack : undefined, false);
    if (Object.hasOwn(value, 'cause')) define(copy, 'cause', clone(value.cause), false);
  } else if (kind === 'Object' || kind === 'Array') {
    // A getter may delete a later property.
    for (const key of Object.keys(value)) if (Object.hasOwn(value, key)) define(copy, key, clone(value[key]), true);
  }
}

function transferListOf(options) {
  if (options !== undefined && typeof options !== 'object') {
    refuse('structuredClone with options that are not an object');
  }
  const buffers = [...(options?.transfer ?? [])];
  if (!buffers.every((buffer, i) => kindOf(buffer) === 'ArrayBuffer' && buffers.indexOf(buffer) === i)) {
    refuse('transferring anything but distinct ArrayBuffers');
  }
  return buffers;
}

function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw require('host/errors').missingArgs('value');
  const transferred = transferListOf(options);
  const copies = new Map();

  function clone(original) {
    if (typeof original === 'symbol') throw cannotClone(original);
    const kind = kindOf(original);
    if (kind === undefined) return original;
    if (!copies.has(original)) {
      copies.set(original, emptyCopy(original, kind, clone));
      fill(copies.get(original), original, kind, clone);
    }
    return copies.get(original);
  }

  const copy = clone(value);
  for (const buffer of transferred) detach(buffer);
  return copy;
}

module.exports = { structuredClone };
