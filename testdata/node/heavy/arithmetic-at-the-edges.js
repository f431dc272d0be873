let hash = 0x811c9dc5;
let state = 1;
let product = 1;
let zero = 0;
let rest = 0;
for (let i = 1; i <= 3e6; i++) {
  hash = Math.imul(hash ^ (i >>> 3), 16777619) >>> 0;
  state = (state * 1103515245 + 12345) % 2147483648;
  product = product * 1.0000001 + 0.1 / i;
  zero = -i % 1;
  rest += (hash << 7) % 1000.5;
  if (i % 1e6 === 0) console.log(i, hash, state, product, zero, rest);
}

let longest = 0;
starts: for (let start = 1; start < 1e5; start++) {
  let steps = 0;
  for (let n = start; n !== 1; n = n % 2 ? 3 * n + 1 : n / 2) if (++steps > 340) continue starts;
  longest = Math.max(longest, steps);
}
console.log(longest);
