// Buffer converts between text and bytes, leniently where the input is malformed.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const text = 'h\u00e9 \u20ac\u{1f600}\ud800';
for (const encoding of ['utf8', 'UTF-16LE', 'latin1', 'ascii']) {
  const bytes = Buffer.from(text, encoding);
  console.log(bytes, Buffer.byteLength(text, encoding), escape(bytes.toString(encoding)), bytes.toString('base64'));
}
for (const digits of ['YWJj', 'YQ', 'Y W\nJ*j', '-_-_', 'YWJjZ', '']) console.log(Buffer.from(digits, 'base64'));
for (const digits of ['aB01', 'abc', '12zz34']) console.log(Buffer.from(digits, 'hex'));
console.log(escape(Buffer.from([0xe2, 0x82, 0x41, 0xff, 0xf0, 0x9f, 0x98, 0xed, 0xa0, 0x80]).toString()));
console.log(escape(Buffer.from([0xef, 0xbb, 0xbf, 0x41])));
show(() => Buffer.from([251, 255]).toString('base64url'));
show(() => Buffer.from('a', 'morse'));
show(() => Buffer.from(1));
show(() => Buffer.alloc(-1));
