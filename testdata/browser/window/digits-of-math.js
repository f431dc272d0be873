console.log(1.05 ** 10, 10 ** -5, 10 ** 308, 2 ** 0.5, 2 ** -1074, 1.1 ** 2.2, 7 ** -0.3, (1 + 1e-12) ** 1e12, (-8) ** (1 / 3), (-2) ** 63);
console.log(27 ** (1 / 3), 100 ** -1, Math.E ** 2, Math.pow(0.3, 7), Math.hypot(3, 4), Math.cbrt(27), Math.log2(8), Math.exp(1));
// Each of these differs between Chromium, Firefox and Node for some of the inputs.
for (const name of ['sin', 'cos', 'asin', 'acos', 'atan', 'exp', 'log', 'log2', 'log10', 'cbrt']) {
  console.log(name, Array.from({ length: 19 }, (_, i) => Math[name]((i + 1) / 20)).join(' '));
}
