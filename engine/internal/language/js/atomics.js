'use strict';
// Atomics. https://tc39.es/ecma262/#sec-atomics-object

const { kindOf } = require('engine/inspect');
const { Promise } = require('engine/runtime');
const native = require('engine/shared-blocks');
const { sharedViews } = require('engine/web-interface');

const [ATOMIC_READ, ATOMIC_WRITE] = [2, 3];
const INTEGERS = /^(Big)?(Int|Uint)\d+Array$/;
const WAITABLE = /^(Int32|BigInt64)Array$/;

const describe = (value) => (Object(value) === value ? Object.prototype.toString.call(value) : String(value));
const integer = (value) => Math.trunc(+value) || 0;

// Returns the element's { view, index, coerce }, with { block, offset } if it is shared.
function locate(array, position, kinds = INTEGERS) {
  const { view = array, block } = sharedViews.get(array) ?? {};
  const kind = kindOf(view) ?? '';
  if (!kinds.test(kind)) {
    const wanted = kinds === INTEGERS ? 'an integer' : 'an int32 or BigInt64';
    throw new TypeError(`${describe(view)} is not ${wanted} typed array.`);
  }
  const index = integer(position);
  if (index < 0 || index >= view.length) throw new RangeError('Invalid atomic access index');
  const offset = view.byteOffset + index * view.BYTES_PER_ELEMENT;
  return { view, index, block, offset, coerce: kind.startsWith('Big') ? BigInt : integer };
}

function read({ view, index, block, offset }, kind) {
  if (block !== undefined) native.access(block, offset, view.BYTES_PER_ELEMENT, kind);
  return view[index];
}

// What an element would hold if a value were stored in it.
const stored = ({ view, coerce }, value) => view.constructor.of(coerce(value))[0];

function modify(array, position, value, combine) {
  const element = locate(array, position);
  const operand = element.coerce(value);
  const old = read(element, ATOMIC_WRITE);
  element.view[element.index] = combine(old, operand);
  return old;
}

function beginWait(array, index, value, timeout) {
  const element = locate(array, index, WAITABLE);
  if (element.block === undefined) throw new TypeError(`${describe(array)} is not a shared typed array.`);
  const wanted = stored(element, value);
  const milliseconds = Number(timeout);
  const limit = Number.isNaN(milliseconds) ? Infinity : Math.max(milliseconds, 0);
  return { ...element, limit, isEqual: read(element, ATOMIC_READ) === wanted };
}

const functions = {
  load: (array, index) => read(locate(array, index), ATOMIC_READ),
  store(array, index, value) {
    const operand = locate(array, index).coerce(value);
    modify(array, index, operand, () => operand);
    return operand;
  },
  add: (array, index, value) => modify(array, index, value, (old, operand) => old + operand),
  sub: (array, index, value) => modify(array, index, value, (old, operand) => old - operand),
  and: (array, index, value) => modify(array, index, value, (old, operand) => old & operand),
  or: (array, index, value) => modify(array, index, value, (old, operand) => old | operand),
  xor: (array, index, value) => modify(array, index, value, (old, operand) => old ^ operand),
  exchange: (array, index, value) => modify(array, index, value, (old, operand) => operand),
  compareExchange(array, index, expected, replacement) {
    const wanted = stored(locate(array, index), expected);
    return modify(array, index, replacement, (old, operand) => (old === wanted ? operand : old));
  },
  isLockFree: (size) => [1, 2, 4, 8].includes(integer(size)),
  wait(array, index, value, timeout) {
    const { block, offset, limit, isEqual } = beginWait(array, index, value, timeout);
    if (!isEqual) return 'not-equal';
    return native.wait(block, offset, limit) ? 'ok' : 'timed-out';
  },
  waitAsync(array, index, value, timeout) {
    const { block, offset, limit, isEqual } = beginWait(array, index, value, timeout);
    if (!isEqual || limit === 0) return { async: false, value: isEqual ? 'timed-out' : 'not-equal' };
    return { async: true, value: new Promise((resolve) => native.waitAsync(block, offset, limit, resolve)) };
  },
  notify(array, index, count) {
    const { block, offset } = locate(array, index, WAITABLE);
    return block === undefined ? 0 : native.notify(block, offset, count === undefined ? Infinity : integer(count));
  },
};

const Atomics = Object.defineProperty({}, Symbol.toStringTag, { value: 'Atomics', configurable: true });
for (const [name, value] of Object.entries(functions)) {
  Object.defineProperty(Atomics, name, { value, writable: true, configurable: true });
}

module.exports = { Atomics };
