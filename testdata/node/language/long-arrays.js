const blank = () => new Array(1000);
const filled = blank().fill(7);
filled.push(8);
console.log(filled.length, filled[0], filled[999], filled[1000], Object.keys(filled).length, filled.fill(1).at(-1));
console.log(Object.keys(blank().fill(7, 10, 20)).length, 5 in blank().fill());
try {
  Object.preventExtensions(blank()).fill(1);
} catch (error) {
  console.log(error.name);
}
for (const prototype of [Object.prototype, Array.prototype]) {
  const seen = [];
  Object.defineProperty(prototype, 500, { set: (value) => seen.push(value), configurable: true });
  const isOwn = Object.hasOwn(blank().fill('set'), 500);
  delete prototype[500];
  console.log(seen, isOwn);
}

const counted = Array.from({ length: 300 }, (_, i) => i);
const joined = counted.concat(counted, [[1]]);
joined.push('last');
joined[0] = 'first';
console.log(joined.length, joined[300], joined.slice(-3), counted[0], Object.keys(joined).length);
console.log(counted.concat([, 1], 2).slice(-3));
console.log(counted.concat(Object.assign([1, 2], { [Symbol.isConcatSpreadable]: false })).length);
class List extends Array {}
console.log(List.from(counted).concat([1]) instanceof List);
console.log(Object.assign(counted, { constructor: List }).concat([1]) instanceof List);
