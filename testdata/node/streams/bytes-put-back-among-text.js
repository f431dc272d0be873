const { Readable } = require('stream');

for (const size of [1, 2, 3, 4]) {
  const stream = new Readable({ encoding: 'utf8', read() {} });
  stream.push('cd');
  stream.unshift(Buffer.from('ab'));
  console.log(stream.read(size));
}
