// A sort is stable, and a comparator that prints or is inconsistent shows the algorithm.
const calls = [];
console.log([3, 1, 4, 1, 5, 9, 2, 6].sort((a, b) => (calls.push(`${a}:${b}`), a - b)).join(), calls.join(' '));
console.log([3, 1, 2].sort((a, b) => a > b), [3, 1, 2].sort(() => -1), [3, 1, 2].sort(() => 1), [3, 1, 2].sort(() => {}));
console.log([5, 3, 8, 1].sort((a, b) => (a > b ? 1 : -1)), [3, undefined, , 1].sort((a, b) => a - b), [2, 3, 1].sort((a, b) => (a < b ? -1 : 0)));
const many = Array.from({ length: 200 }, (_, id) => ({ id, key: (id * 7) % 5 }));
console.log(many.sort((a, b) => a.key - b.key).map((item) => item.id).join());
console.log(Array.prototype.sort.call({ 0: 2, 2: 1, length: 3 }, (a, b) => a - b));
