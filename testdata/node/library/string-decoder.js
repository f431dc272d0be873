// StringDecoder holds back a character that a chunk leaves unfinished.
const { StringDecoder } = require('string_decoder');
for (const encoding of ['utf8', 'utf16le', 'base64', 'hex']) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from('a\u20ac\u{1f600}', encoding === 'utf16le' ? encoding : 'utf8');
  console.log(encoding, [...bytes].map((byte) => escape(decoder.write(Buffer.of(byte)))).join('|'), decoder.end());
}
const decoder = new StringDecoder();
console.log(decoder.write(Buffer.of(0x41, 0xe2, 0x82)), decoder.lastNeed, decoder.lastTotal, escape(decoder.end()));
