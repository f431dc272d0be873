'use strict';
// SharedArrayBuffer. A view of one is a proxy, which reports each access (see shared_memory.go).

const { interceptNew, refuse } = require('engine/runtime');
const native = require('engine/shared-blocks');
const { defineInspect, internalSlots, kSerialize, sharedViews } = require('engine/web-interface');

const [READ, WRITE] = [0, 1];
const CLASSES = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'
  .split(' ')
  .map((element) => `${element}Array`)
  .concat('DataView');
const WRITING_METHODS = /^(copyWithin|fill|reverse|sort|set.*)$/;
const kInspect = Symbol.for('nodejs.util.inspect.custom');

// The state is { block, buffer }, of which the buffer is this agent's window on the block.
const buffers = internalSlots('SharedArrayBuffer');
const attach = (object, block) => buffers.attach(object, { block, buffer: native.open(block) });

function contentsOf(shared) {
  const { block, buffer } = buffers.of(shared);
  native.access(block, 0, buffer.byteLength, READ);
  return buffer;
}

class SharedArrayBuffer {
  constructor(length, options = undefined) {
    if (options?.maxByteLength !== undefined) refuse('a growable SharedArrayBuffer');
    attach(this, native.share(new ArrayBuffer(length)));
  }

  get byteLength() {
    return buffers.of(this).buffer.byteLength;
  }

  slice(start, end) {
    const bytes = new Uint8Array(contentsOf(this).slice(start, end));
    const copy = new SharedArrayBuffer(bytes.length);
    new Uint8Array(buffers.of(copy).buffer).set(bytes);
    return copy;
  }

  [kSerialize]() {
    return ['engine/shared-memory', buffers.of(this).block];
  }
}

Object.defineProperty(SharedArrayBuffer.prototype, Symbol.toStringTag, {
  value: 'SharedArrayBuffer',
  configurable: true,
});
defineInspect(SharedArrayBuffer, function (depth, options, inspect) {
  return `Shared${inspect(contentsOf(this), options)}`;
});

function watch(view, shared) {
  const { block } = buffers.of(shared);
  const { byteOffset, length, BYTES_PER_ELEMENT: size } = view;

  function accessElement(key, kind) {
    const index = typeof key === 'string' ? Number(key) : NaN;
    if (index >= 0 && index < length) native.access(block, byteOffset + index * size, size, kind);
  }

  function methodFor(key, method) {
    if (key === 'subarray') return (...args) => watch(view.subarray(...args), shared);
    // These read one element after another, with the snippet's code in between.
    if (key === Symbol.iterator || key === 'values' || key === 'entries' || key === 'forEach')
      return Array.prototype[key];
    return (...args) => {
      const part = key === 'fill' ? view.subarray(args[1], args[2]) : view;
      native.access(block, part.byteOffset, part.byteLength, WRITING_METHODS.test(String(key)) ? WRITE : READ);
      const result = Reflect.apply(method, view, args);
      return result === view ? proxy : result;
    };
  }

  const proxy = new Proxy(view, {
    get(_, key) {
      accessElement(key, READ);
      const value = key === 'buffer' ? shared : view[key];
      return typeof value === 'function' && key !== 'constructor' && key !== kInspect ? methodFor(key, value) : value;
    },
    set(_, key, value) {
      accessElement(key, WRITE);
      return Reflect.set(view, key, value);
    },
    getOwnPropertyDescriptor(_, key) {
      accessElement(key, READ);
      return Reflect.getOwnPropertyDescriptor(view, key);
    },
  });
  const snapshot = () => (length === undefined ? refuse('printing a DataView of shared memory') : proxy.slice());
  Object.defineProperty(view, kInspect, { value: snapshot, configurable: true });
  sharedViews.set(proxy, { view, block, shared });
  return proxy;
}

function watchIfShared([shared, ...rest], Class, newTarget) {
  const buffer = buffers.find(shared)?.buffer;
  return buffer && watch(Reflect.construct(Class, [buffer, ...rest], newTarget), shared);
}

for (const Class of CLASSES.map((name) => globalThis[name]).filter(Boolean)) {
  interceptNew(Class, (args, newTarget) => watchIfShared(args, Class, newTarget));
}

const { isView } = ArrayBuffer;
ArrayBuffer.isView = { isView: (value) => isView(value) || sharedViews.has(value) }.isView;

function revive([block]) {
  const shared = Object.create(SharedArrayBuffer.prototype);
  attach(shared, block);
  return shared;
}

module.exports = { SharedArrayBuffer, revive };
