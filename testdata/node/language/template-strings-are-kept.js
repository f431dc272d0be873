const seen = new WeakMap();
const count = (strings) => seen.set(strings, (seen.get(strings) ?? 0) + 1).get(strings);
const one = (value) => count`a${value}b`;
const other = (value) => count`a${value}b`;
console.log(one(1), one(2), other(1), one(3));
const same = (strings) => strings;
console.log(new Set([1, 2, 3].map(() => same`x`)).size, new Set([1, 2].map(() => same`x`.raw)).size);
const object = { name: 'object', tag(strings, ...values) { return [this.name, strings, strings.raw, values]; } };
console.log(object.tag`\n${console.log('first')}\u${2}`, Object.isFrozen(same`x`), String.raw`\t${1}`);
(async () => {
  for (const value of [1, 2]) console.log(count`${await value}`);
})();
for (const mistake of [() => seen`a`, () => object.missing`a`]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.message);
  }
}
