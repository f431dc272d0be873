for (const length of [2, 3, 7, 8, 9, 15, 16, 21, 40]) {
  const calls = [];
  Array.from({ length }, (_, i) => (i * 17 + 5) % 23).sort((a, b) => (calls.push(`${a}-${b}`), a - b));
  console.log(calls.join(' '));
}
