const vm = require('vm');

const local = 1;
const promise = vm.runInThisContext(`
  let counter = 0;
  var shared = typeof local + ' ' + typeof require;
  process.nextTick(() => console.log('tick'));
  (async () => { await null; console.log('microtask'); return counter; })();
`);
promise.then(console.log);
const script = new vm.Script('++counter');
console.log(script.runInThisContext(), script.runInThisContext(), counter, globalThis.counter, globalThis.shared, local);
console.log(vm.runInThisContext('\n  new Error().stack', 'named.js').split('\n')[1]);

const add = vm.compileFunction('setImmediate(() => console.log("immediate")); return a + b;', ['a', 'b']);
console.log(add(1, 2), add.length, add, String(add));

for (const code of ['let counter', 'a b', 'return 1', 'throw new RangeError("x")']) {
  try {
    vm.runInThisContext(code);
  } catch (error) {
    console.log(error.name);
  }
}
