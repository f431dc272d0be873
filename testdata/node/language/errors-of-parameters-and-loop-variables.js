// A pattern's error names its source, and tells null from undefined.
function attempt(body) {
  try {
    console.log(body());
  } catch (error) {
    console.log(String(error));
  }
}
for (const value of [undefined, null]) {
  attempt(() => ((first, { a }, { b }) => b)(1, { a: 1 }, value));
  attempt(() => (({ a = 1 }) => a)(value));
  attempt(() => (({}) => 1)(value));
  attempt(() => (([a]) => a)(value));
  attempt(() => { for (const { a } of [value]); });
  attempt(() => { for (let [a] of [value]); });
  attempt(() => { try { throw value; } catch ({ a }) {} });
  attempt(() => ({ set s({ a }) {} }).s = value);
}
attempt(() => (([a]) => a)(1));
attempt(() => (({ a } = {}) => a)(null));
attempt(() => (([a] = []) => a)(null));
attempt(() => { for (const [a] of [1]); });
attempt(() => { const a = [{}]; for (const { a } of a); });
(async ({ a }) => a)(null).catch((error) => console.log(String(error)));

// The parameters keep their length, order, scope and names.
function mixed(a, { b, c = a + b }, [d] = [c], e = () => d, f) {
  var d = 'inner';
  return [a, b, c, e(), e.name, f, arguments.length, d].join();
}
console.log(mixed.length, mixed(1, { b: 2 }), mixed(1, { b: 2, c: 0 }, undefined, undefined, 5, 6, 7));
attempt(() => (({ a = later }, later) => a)({}, 1));
const closures = [];
outer: for (let [key, value] of new Map([['a', 1], ['b', 2]])) {
  closures.push(() => key + value++);
  continue outer;
}
console.log(closures.map((closure) => closure() + closure()));
