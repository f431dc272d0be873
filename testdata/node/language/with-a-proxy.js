// A proxy that claims every name, as that of a template does, is asked only for the names in the code.
const asked = new Set();
const values = { items: [1, 2], total: 0, console };
const scope = new Proxy(values, { has: (_, name) => asked.add(name) });
with (scope) {
  for (const item of items) total += item;
  const label = (text) => `${text}: ${[...items].join()} ${total}`;
  (async () => console.log(label(await 'later')))();
  console.log(label('now'), typeof missing, delete items.extra);
}
console.log([...asked].sort().join());
