'use strict';
// util.types: tests of what a value is inside, whatever its prototype says.

const { kindOf } = require('engine/inspect');

const BOXES = ['BigInt', 'Boolean', 'Number', 'String', 'Symbol'];
const COLLECTIONS = ['Map', 'Set', 'WeakMap', 'WeakSet'];
const TYPED_ARRAYS = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'
  .split(' ')
  .map((element) => `${element}Array`);

function isOfKind(...kinds) {
  return (value) => kinds.includes(kindOf(value));
}

function isFunctionTagged(...tags) {
  return (value) => kindOf(value) === 'Function' && tags.includes(value[Symbol.toStringTag]);
}

for (const kind of [...COLLECTIONS, ...TYPED_ARRAYS, 'ArrayBuffer', 'DataView', 'Date', 'Promise', 'Proxy', 'RegExp']) {
  exports[`is${kind}`] = isOfKind(kind);
}
for (const kind of BOXES) exports[`is${kind}Object`] = isOfKind(kind);

// No snippet can make one of these: whatever would is refused.
for (const kind of ['CryptoKey', 'External', 'KeyObject']) exports[`is${kind}`] = () => false;
exports.isSharedArrayBuffer = (value) =>
  kindOf(value) === 'Object' && value[Symbol.toStringTag] === 'SharedArrayBuffer';

Object.assign(exports, {
  isAnyArrayBuffer: isOfKind('ArrayBuffer'),
  isArgumentsObject: isOfKind('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: isFunctionTagged('AsyncFunction', 'AsyncGeneratorFunction'),
  isBoxedPrimitive: isOfKind(...BOXES),
  isGeneratorFunction: isFunctionTagged('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: isOfKind('Generator'),
  isMapIterator: isOfKind('Map Iterator'),
  isModuleNamespaceObject: isOfKind('Module'),
  isNativeError: isOfKind('Error'),
  isSetIterator: isOfKind('Set Iterator'),
  isTypedArray: isOfKind(...TYPED_ARRAYS),
});
