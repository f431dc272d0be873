// A function that is called by name gets the proxy itself as this. One behind a prototype sees only the code's names too.
const asked = new Set();
const values = { console, eval, isScope() { return this === scope; }, keys() { return Object.keys(this).length; } };
const scope = new Proxy(values, { has: (_, name) => asked.add(name) });
with (scope) {
  console.log(isScope(), keys(), isScope`tag`, eval('(async () => [...[await isScope()]])().then(console.log), isScope()'));
}
with (Object.create(scope)) {
  for (const [first = 1] of [[]]) console.log(first, isScope());
}
console.log([...asked].sort().join());
