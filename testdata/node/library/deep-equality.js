// What counts as deeply equal, strictly and loosely.
const assert = require('assert');
const { isDeepStrictEqual } = require('util');
const isLooselyEqual = (a, b) => {
  try {
    return assert.deepEqual(a, b) === undefined;
  } catch (error) {
    return error.code;
  }
};
const cycle = () => { const node = {}; node.next = node; return node; };
const key = Symbol('key');
const pairs = {
  coercion: [{ a: [1] }, { a: ['1'] }],
  nan: [[NaN], [NaN]],
  zeros: [[0], [-0]],
  holes: [[, 1], [undefined, 1]],
  prototype: [new (class A {})(), {}],
  inherited: [Object.create({}), {}],
  arrayLike: [[], {}],
  symbols: [{ [key]: 1 }, { [key]: 2 }],
  sets: [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])],
  maps: [new Map([[{}, 1], [{}, 2]]), new Map([[{}, 2], [{}, 2]])],
  dates: [new Date(0), new Date(1)],
  invalidDates: [new Date(NaN), new Date(NaN)],
  errors: [new Error('a'), new Error('b')],
  causes: [new Error('a', { cause: 1 }), new Error('a', { cause: 2 })],
  weakMaps: [new WeakMap(), new WeakMap()],
  promises: [Promise.resolve(1), Promise.resolve(2)],
  boxes: [Object(1), Object(2)],
  bytes: [Buffer.of(1), Uint8Array.of(1)],
  cycles: [cycle(), cycle()],
};
for (const [name, [a, b]] of Object.entries(pairs)) console.log(name, isDeepStrictEqual(a, b), isLooselyEqual(a, b));
