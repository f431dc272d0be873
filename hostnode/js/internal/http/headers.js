'use strict';
// Header fields: checking them, and turning them from and into lines.

const errors = () => require('internal/errors');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
// Of these, a message keeps only the first.
const SINGLE_FIELDS = `age authorization content-length content-type etag expires from host if-modified-since
  if-unmodified-since last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(
  /\s+/,
);

function validateHeaderName(name, label = 'Header name') {
  if (typeof name === 'string' && TOKEN.test(name)) return;
  throw errors().coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw errors().coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  if (/[^\t -~\x80-\xff]/.test(value)) {
    throw errors().coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
}

// Takes an object, a list of pairs or a flat list, and returns pairs.
function pairsOf(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  return headers.flatMap((name, i) => (i % 2 === 0 ? [[name, headers[i + 1]]] : []));
}

// One pair for each line.
function linesOf(pairs) {
  return pairs.flatMap(([name, value]) => {
    validateHeaderName(name);
    const values = Array.isArray(value) ? value : [value];
    for (const each of values) validateHeaderValue(name, each);
    return /^cookie$/i.test(name) ? [[name, values.join('; ')]] : values.map((each) => [name, `${each}`]);
  });
}

const valueIn = (lines, wanted) => lines.find(([name]) => name.toLowerCase() === wanted)?.[1];
const render = (first, lines) => `${[first, ...lines.map((line) => line.join(': '))].join('\r\n')}\r\n\r\n`;

function mentions(lines, name, word) {
  const value = valueIn(lines, name)?.toLowerCase();
  return value !== undefined && (value === word || new RegExp(`\\b${word}\\b`).test(value));
}

// message.headers.
function joinFields(lines) {
  const fields = {};
  for (const [given, value] of lines) {
    const name = given.toLowerCase();
    if (name === 'set-cookie') (fields[name] ??= []).push(value);
    else if (!Object.hasOwn(fields, name)) fields[name] = value;
    else if (!SINGLE_FIELDS.includes(name)) fields[name] += `${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return fields;
}

module.exports = { joinFields, linesOf, mentions, pairsOf, render, validateHeaderName, validateHeaderValue, valueIn };
