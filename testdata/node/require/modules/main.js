// require of an ES module: live bindings, the __esModule mark, cycles, and a later import() of the same module.
function attempt(name) {
  try {
    return require(name);
  } catch (error) {
    return error.code ?? error.name;
  }
}
const counter = attempt('./counter.mjs');
counter.increase?.();
console.log(counter);
for (const name of ['./whole.mjs', './detected.js', './imports-main.mjs']) console.log(attempt(name));
let microtasks = 0;
const count = () => ++microtasks < 40 && queueMicrotask(count);
count();
import('./counter.mjs').then((module) => console.log(module.count, microtasks));
