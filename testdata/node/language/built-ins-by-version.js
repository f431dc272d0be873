// What each version has of the standard library.
const iterator = [].keys();
const found = {
  flat: [].flat, at: ''.at, hasOwn: Object.hasOwn, allSettled: Promise.allSettled, any: Promise.any,
  toSorted: [].toSorted, with: [].with, groupBy: Object.groupBy, fromAsync: Array.fromAsync, union: new Set().union,
  withResolvers: Promise.withResolvers, try: Promise.try, take: iterator.take, isError: Error.isError, escape: RegExp.escape,
  getOrInsert: new Map().getOrInsert, sumPrecise: Math.sumPrecise, description: Symbol('a').description,
};
console.log(Object.keys(found).filter((name) => found[name]).join());
console.log([typeof globalThis, typeof Iterator, typeof WeakRef, typeof AggregateError, typeof Float16Array].join());
console.log([typeof Intl, typeof WebAssembly, typeof Atomics, typeof SharedArrayBuffer, typeof DisposableStack].join());
