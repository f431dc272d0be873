'use strict';
// Percent-encoding. https://url.spec.whatwg.org/#percent-encoded-bytes

const { decode, encode } = require('engine/bytes');
const web = require('host/web');

const QUERY = ' "#<>';
const PATH = `${QUERY}?\`{}`;

// The printable ASCII characters that each part of a URL escapes. All escape controls and non-ASCII.
const ESCAPED = {
  opaque: '',
  fragment: ' "<>`',
  query: QUERY,
  specialQuery: `${QUERY}'`,
  path: PATH + web.urlPathAlsoEscapes,
  userinfo: `${PATH}/:;=@[\\]^|`,
  form: `"#<>?\`{}/:;=@[\\]^|$%&+,!'()~`,
};

function percentEncode(text, escaped) {
  return text.replace(/[^A-Za-z0-9]/gu, (char) => {
    if (char >= ' ' && char <= '~' && !escaped.includes(char)) return char;
    return decode(encode(char), 'hex').toUpperCase().replace(/../g, '%$&');
  });
}

const percentDecode = (text) =>
  text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => decode(encode(escapes.replaceAll('%', ''), 'hex')));

module.exports = { ESCAPED, percentDecode, percentEncode };
