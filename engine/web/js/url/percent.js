'use strict';
// Percent-encoding. https://url.spec.whatwg.org/#percent-encoded-bytes

const { decode, encode } = require('engine/bytes');

// Escapes controls, what is not ASCII, and the characters in `escaped`.
function percentEncode(text, escaped) {
  return text.replace(/[^A-Za-z0-9]/gu, (char) => {
    if (char >= ' ' && char <= '~' && !escaped.includes(char)) return char;
    return decode(encode(char), 'hex').toUpperCase().replace(/../g, '%$&');
  });
}

const percentDecode = (text) =>
  text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => decode(encode(escapes.replaceAll('%', ''), 'hex')));

module.exports = { percentDecode, percentEncode };
