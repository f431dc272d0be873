// One hash for each function stands for the bits of 400 seeded results, in goja and on the fast path.
const bits = new Int32Array(2), number = new Float64Array(bits.buffer);
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const scales = [1, 1, 10, 700, 1e-9, 1e7, 1e100];
const input = (i) => (random() * 1.3 - 0.3) * scales[i % scales.length];
const names = 'sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 cbrt atan2 hypot';
for (const name of names.split(' ')) {
  let hash = 0;
  for (let i = 0; i < 400; i++) {
    number[0] = Math[name](input(i), input(i >> 3)) || 0;
    hash = (Math.imul(hash, 31) + bits[0] + bits[1]) | 0;
  }
  console.log(name, hash);
}
let sum = 0;
for (let i = 1; i < 2000; i++) sum = (sum + Math.tan(i) * 1e9 + Math.atan2(i, 7) * 1e9 + Math.exp(i / 100)) % 1;
console.log(sum);
