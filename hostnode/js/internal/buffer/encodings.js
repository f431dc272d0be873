'use strict';
// Node's names for encodings, in front of the native conversions.

const bytes = require('engine/bytes');
const quirks = require('internal/quirks/libraries');

const CANONICAL_NAMES = new Map([
  ...['utf8', 'utf-8'].map((name) => [name, 'utf8']),
  ...['utf16le', 'utf-16le', 'ucs2', 'ucs-2'].map((name) => [name, 'utf16le']),
  ...['latin1', 'binary'].map((name) => [name, 'latin1']),
  ...['ascii', 'hex', 'base64', ...(quirks.hasBase64url ? ['base64url'] : [])].map((name) => [name, name]),
]);

// Returns undefined for a name that Node does not know.
const lookUpEncoding = (name) => CANONICAL_NAMES.get(String(name).toLowerCase());

function encodingNamed(name = 'utf8') {
  const encoding = lookUpEncoding(name);
  if (encoding === undefined) throw require('internal/errors').unknownEncoding(name);
  return encoding;
}

const encode = (text, name) => bytes.encode(text, encodingNamed(name));
const decode = (data, name) => bytes.decode(data, encodingNamed(name));

module.exports = { bytesOf: bytes.bytesOf, decode, encode, encodingNamed, lookUpEncoding };
