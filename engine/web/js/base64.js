'use strict';
// atob and btoa. https://html.spec.whatwg.org/multipage/webappapis.html#atob

const { decode, encode } = require('engine/bytes');

const errors = () => require('host/web-errors');

// https://infra.spec.whatwg.org/#forgiving-base64-decode
// Returns the bytes, or else what is wrong: 'character' or 'length'.
function decodeBase64(text) {
  const compact = text.replace(/[\t\n\f\r ]/g, '');
  const digits = compact.length % 4 === 0 ? compact.replace(/={1,2}$/, '') : compact;
  if (/[^A-Za-z0-9+/]/.test(digits)) return { fault: 'character' };
  return digits.length % 4 === 1 ? { fault: 'length' } : { bytes: encode(digits, 'base64') };
}

function btoa(input) {
  if (arguments.length === 0) throw require('host/errors').missingArgs('input');
  const text = `${input}`;
  if (/[\u0100-\uffff]/.test(text)) throw errors().notLatin1();
  return decode(encode(text, 'latin1'), 'base64');
}

function atob(input) {
  if (arguments.length === 0) throw require('host/errors').missingArgs('input');
  const { bytes, fault } = decodeBase64(`${input}`);
  if (fault) throw errors().notBase64(fault);
  return decode(bytes, 'latin1');
}

module.exports = { atob, btoa, decodeBase64 };
