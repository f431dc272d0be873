// The argument list of an apply or construct trap is the trap's to keep.
const handler = {
  apply(target, receiver, args) {
    setTimeout(() => console.log(this === handler, target(...args)));
  },
  construct: (target, args) => ({ args }),
};
function add(a, b) {
  return a + b;
}
for (const later of [new Proxy(add, handler), Proxy.revocable(add, Object.freeze(handler)).proxy]) {
  later(1, 2);
  later(3, 4);
  console.log(new later(5), new later(6, 7), later.name, later);
}
console.log(Proxy, Proxy.prototype, Proxy.length, String(Proxy));
for (const bad of [() => Proxy({}, {}), () => new Proxy(1, {}), () => new Proxy(add)]) {
  try {
    bad();
  } catch (error) {
    console.log(error.message);
  }
}
