for (const pattern of [new RegExp('a/b', 'g'), new RegExp('[/]/'), /[^/]+\/$/, new RegExp('\\\\/'), new RegExp('')]) {
  console.log(pattern, pattern.source, String(pattern), new RegExp(pattern.source).test('a/b'));
}
