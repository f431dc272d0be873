'use strict';

const { refuse } = require('engine/runtime');

const DEFAULT_MOST_KEYS = 1000;

function escape(value) {
  const text = `${value}`;
  return /\p{Cs}/u.test(text) ? refuse('querystring.escape of a lone surrogate') : encodeURIComponent(text);
}

// What is no valid escape stays as it is, and what is no valid UTF-8 is replaced.
function unescape(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    const bytes = text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    return require('buffer').Buffer.from(bytes, 'latin1').toString();
  }
}

function textOf(value) {
  const isWritten = ['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value);
  return isWritten ? `${value}` : '';
}

function stringify(object, separator, equals, options) {
  if (object === null || typeof object !== 'object') return '';
  const encode = options?.encodeURIComponent ?? module.exports.escape;
  const pairsOf = (key) => {
    const start = encode(key) + (equals || '=');
    return (Array.isArray(object[key]) ? [...object[key]] : [object[key]]).map(
      (value) => start + encode(textOf(value)),
    );
  };
  return Object.keys(object)
    .flatMap(pairsOf)
    .join(separator || '&');
}

function parse(query, separator, equals, options) {
  if (options?.decodeURIComponent || module.exports.unescape !== unescape) refuse('querystring.parse with a decoder');
  const result = Object.create(null);
  if (typeof query !== 'string') return result;
  const most = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MOST_KEYS;
  const sign = `${equals || '='}`;
  const decode = (text) => (/%[\da-f]{2}/i.test(text) ? unescape(text) : text);
  for (const pair of query.split(`${separator || '&'}`, most > 0 && most < Infinity ? most : undefined)) {
    if (pair === '') continue;
    const [name, ...rest] = pair.split(sign);
    const [key, value] = [name, rest.join(sign)].map((text) => decode(text.replaceAll('+', ' ')));
    result[key] = key in result ? [result[key], value].flat() : value;
  }
  return result;
}

module.exports = { unescape, escape, stringify, encode: stringify, parse, decode: parse };
