let text = '5', zero = -0, tiny = 1e-20;
text++;
zero--;
tiny++;
for (const [made, plain] of [[text, 6], [zero, -1], [tiny, 1], [-(-0), 0], [Number.MAX_SAFE_INTEGER + 2, 2 ** 53]]) {
  const map = new Map([[made, 'first']]).set(plain, 'second');
  console.log(
    Object.is(plain, made), [made].includes(plain), Number.isSafeInteger(made), new Set([plain]).has(made),
    map.size, map.has(made), map.delete(made), Map.groupBy?.([made, plain], (n) => n).size,
  );
}
