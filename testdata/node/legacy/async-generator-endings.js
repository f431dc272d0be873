// How many microtasks each way of ending takes. Node 10 differs in most.
let count;
function ruler(n) {
  count = n;
  if (n < 25) Promise.resolve().then(() => ruler(n + 1));
}
const closable = (left) => ({
  [Symbol.asyncIterator]: () => ({ next: () => ({ done: left-- <= 0 }), return: () => (console.log('closed'), {}) }),
});
function returnThrough(value) {
  const outer = (async function* () {
    yield* { [Symbol.asyncIterator]: () => ({ next: async () => ({}) }) };
  })();
  outer.next();
  return outer.return(value);
}
const cases = {
  'end of the body': () => (async function* () {})().next(),
  'empty return': () => (async function* () { return; })().next(),
  'return undefined': () => (async function* () { return void 0; })().next(),
  'return through yield*': () => returnThrough(1),
  'return a promise through yield*': () => returnThrough(Promise.resolve(1)),
  'continue in the last iteration': async () => { for await (const _ of closable(2)) continue; },
  'continue in an earlier one': async () => { let n = 0; for await (const _ of closable(2)) if (n++ === 0) continue; },
};
const names = Object.keys(cases);
(function next() {
  const name = names.shift();
  ruler(0);
  cases[name]().then(() => {
    console.log(name, count);
    if (names.length > 0) setImmediate(next);
  });
})();
