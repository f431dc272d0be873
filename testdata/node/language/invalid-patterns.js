const patterns = ['\\q', '(a)\\2', '(a)\\1', '\\00', 'a{', 'a{1,2}', ']', '[\\]{]', '(?ii:a)', '(?<n>a)\\k<n>\\1', '(?=a:)(?<!b)(?:c)', '\\u{61}\\p{L}\\/', '[(?x]\\(?x',
  '[\\q]', '[\\_]', '(a)[\\1]', '[\\01]', '[\\B]', '[\\0\\-\\b\\\\q\\u{61}\\x41\\d]'];
for (const pattern of patterns) {
  console.log(pattern, ['', 'u'].flatMap((flags) => [() => RegExp(pattern, flags), () => new RegExp(pattern, flags)]).map((make) => {
    try {
      return make().flags;
    } catch (error) {
      return error.name;
    }
  }).join());
}
