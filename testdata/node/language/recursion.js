// Deep recursion works, and runaway recursion can be caught in every kind of function.
const sum = (n) => (n ? n + sum(n - 1) : 0);
console.log(sum(5000));
function* down() { yield* down(); }
try { [...down()]; } catch (error) { console.log(String(error)); }
async function forever() { await forever(); }
forever().catch((error) => console.log(String(error)));
const proxy = new Proxy({}, { get: (target, key, receiver) => receiver[key] });
try { proxy.a; } catch (error) { console.log(error instanceof RangeError, sum(5000)); }
for (const attempt of [
  () => { const f = () => f(); f(); },
  () => { const o = { get a() { return this.a; } }; o.a; },
  () => { const o = { set a(v) { this.a = v; } }; o.a = 1; },
  () => { class A { constructor() { new A(); } } new A(); },
  () => { const o = { toString() { return `${this}`; } }; `${o}`; },
  () => { const f = () => [1].forEach(f); f(); },
]) {
  try { attempt(); } catch (error) { console.log(String(error)); }
}
