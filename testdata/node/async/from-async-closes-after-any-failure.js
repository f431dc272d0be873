// Array.fromAsync closes its iterator even when next() itself fails. Each line starts with its microtask count.
let count;
const log = (...values) => console.log(count, ...values);
function ruler(n) {
  count = n;
  if (n < 12) Promise.resolve().then(() => ruler(n + 1));
}
const reject = () => Promise.reject('rejected');
const closable = (symbol, next, close = () => ({})) => ({
  [symbol]: () => ({ next, return: () => (log('return'), close()) }),
});
let failures = 2;
const cases = [
  () => Array.fromAsync([reject()]),
  () => Array.fromAsync(closable(Symbol.iterator, () => ({ value: reject() }))),
  () => Array.fromAsync(closable(Symbol.asyncIterator, reject)),
  () => Array.fromAsync({ [Symbol.asyncIterator]: () => ({ next: reject }) }),
  () => Array.fromAsync(closable(Symbol.asyncIterator, () => 1)),
  () => Array.fromAsync(closable(Symbol.asyncIterator, () => ({})), reject),
  () => Array.fromAsync(closable(Symbol.asyncIterator, reject, () => 1)),
  () => Array.fromAsync(closable(Symbol.asyncIterator, reject, () => (failures-- > 0 ? Promise.reject('again') : {}))),
];
for (const start of cases) {
  setImmediate(() => {
    ruler(0);
    start().catch((error) => log(String(error)));
  });
}
