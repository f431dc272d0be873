// Processors differ in how they turn a float that is too large into an integer, and Go has assembly for some of them.
const edges = [NaN, Infinity, -Infinity, -0, 0.1, -0.5, 2.5, 7, 709.5, 5e-324, 2 ** 31, -(2 ** 31) - 1, 2 ** 32 + 3];
edges.push(2 ** 53, 2 ** 63, -(2 ** 63), 2 ** 63 + 2 ** 11, 2 ** 64, 1e21, -1e30, 1e308);

const attempt = (f, x) => {
  try {
    return f(x);
  } catch (error) {
    return error.name;
  }
};
const show = (f, name = `${f}`) => console.log(name, ...edges.map((x) => attempt(f, x)));

for (const name of Object.getOwnPropertyNames(Math)) {
  if (typeof Math[name] !== 'function' || name === 'random') continue;
  show((x) => Math[name](x, 0.3), name);
  let sum = 0;
  for (let i = 1; i < 100; i++) sum = (sum * 31 + new Uint32Array(Float64Array.of(attempt((x) => Math[name](x, 1.7), i / 37) || 0).buffer)[0]) % 1e9;
  console.log(name, sum);
}
// goja is wrong where it stores a larger number in an array of small integers. See "Huge numbers" in docs/exactness.md.
const fitting = (x) => (x >= 2 ** 63 && x < Infinity ? -x : x);
show((x) => Int8Array.of(fitting(x))[0]);
for (const Type of [Uint8ClampedArray, Uint16Array, Int32Array, Uint32Array, Float32Array]) {
  show((x) => Type.of(x)[0], Type.name);
}
[
  (x) => x | 0,
  (x) => x >>> 0,
  (x) => ~x,
  (x) => 1 << x,
  (x) => x % 7,
  (x) => 7 % x,
  (x) => x ** 3,
  (x) => 1.1 ** x,
  (x) => x * 0.1 + 0.7,
  (x) => x + 1,
  (x) => x * 1,
  (x) => -x,
  (x) => x.toString(7).slice(0, 30),
  (x) => x.toFixed(2),
  (x) => (1.5).toFixed(x),
  (x) => Number.isInteger(x),
  (x) => Number.isSafeInteger(x),
  (x) => parseInt('11', x),
  (x) => `${BigInt(x)}`.slice(0, 30),
  (x) => x == 2n ** 63n,
  (x) => new Date(x).getTime(),
  (x) => Date.UTC(2000, x),
  (x) => Date.UTC(x, 1),
  (x) => new Date(0).setHours(x),
  (x) => 'abcdefgh'.slice(x),
  (x) => 'abcdefgh'.substr(1, x),
  (x) => 'abcdefgh'.charAt(x),
  (x) => 'abcdefgh'.lastIndexOf('c', x),
  (x) => 'a,b'.split(',', x).length,
  (x) => String.fromCharCode(x).charCodeAt(0),
  (x) => [1, 2, 3].at(x),
  (x) => [1, 2, 3][x],
  (x) => [1, 2, 3].fill(0, x).join(''),
  (x) => [1, [2, [3]]].flat(x).length,
  (x) => Object.keys({ [x]: 1 })[0],
  (x) => new Map([[x, 1]]).has(x + 0),
  (x) => JSON.stringify([1], null, x).length,
  (x) => Buffer.from([fitting(x)])[0],
  (x) => Buffer.from('abcdefgh').toString('utf8', x),
  (x) => Buffer.from('abcdefgh').indexOf(99, x),
  (x) => Buffer.from(Float64Array.of(x - x).buffer).toString('hex'),
  (x) => Buffer.from(Float32Array.of(x * 0).buffer).toString('hex'),
  (x) => require('util').inspect([[[1]]], { depth: x }).length,
  (x) => setTimeout(() => {}, x).unref()._idleTimeout,
  (x) => {
    // This is often enough for the fast path.
    let sum = 0;
    for (let i = 0; i < 3000; i++) sum = (sum + (x | 0) + (x >>> 1) + Math.imul(x, i) + ((x * i) % 5 || 0)) | 0;
    return sum;
  },
].forEach((f) => show(f));
