// structuredClone copies data with its cycles, drops prototypes, rejects functions and detaches what it transfers.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
class Point { x = 1; }
const value = { point: new Point(), list: [1, , 3], map: new Map([[1, new Set([2n])]]), date: new Date(0), re: /a/g };
value.self = value;
const copy = structuredClone(value);
console.log(copy, copy.self === copy, copy.map !== value.map);
const error = structuredClone(Object.assign(new RangeError('far', { cause: [1] }), { extra: 1 }));
console.log(error instanceof RangeError, error.message, error.cause, error.extra);
const bytes = Uint16Array.of(1, 2, 3).subarray(1);
console.log(structuredClone(bytes, { transfer: [bytes.buffer] }), bytes.length, structuredClone(Object('s')));
for (const bad of [{ method() {} }, Symbol('s'), Promise.resolve(), new WeakMap()]) show(() => structuredClone(bad));
