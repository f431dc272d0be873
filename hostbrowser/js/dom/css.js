'use strict';
// The declarations of a style attribute. Lengths, numbers and colours are checked and rewritten as browsers do it;
// any other value is kept as it was given.

const dom = require('native/dom');

const LENGTH =
  /^((min-|max-)?(width|height)|top|right|bottom|left|(margin|padding)(-\w+)?|font-size|border-(\w+-)?(width|radius)|gap)$/;
const COLOUR = /(^|-)color$|^background$|^border(-(top|right|bottom|left))?$/;
const KEYWORDS = /^(display|visibility|position|float|cursor|overflow|font-weight|text-align)$/;
const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([a-z%]*)$/i;

function rgb(hex) {
  const pairs = hex.length === 3 ? [...hex].map((digit) => digit + digit) : hex.match(/../g);
  return `rgb(${pairs.map((pair) => parseInt(pair, 16)).join(', ')})`;
}

const shortNumber = (text) => Number(Number(text).toPrecision(6));

// One word of a length, or null if it is invalid. Only a page without a doctype may leave out the unit.
function length(word) {
  const [, number, unit] = NUMBER.exec(word) ?? [];
  if (number === undefined) return /^(NaN|undefined|null|Infinity)|^px$/.test(word) ? null : word.toLowerCase();
  if (unit === '' && Number(number) !== 0 && dom.document().doctype !== null) return null;
  return `${shortNumber(number)}${unit.toLowerCase() || 'px'}`;
}

function lengths(text) {
  const sides = text.split(' ').map(length);
  if (sides.length === 4 && sides[3] === sides[1]) sides.pop();
  if (sides.length === 3 && sides[2] === sides[0]) sides.pop();
  if (sides.length === 2 && sides[1] === sides[0]) sides.pop();
  return sides.includes(null) ? null : sides.join(' ');
}

// Returns null for a value that the browser ignores.
function normalise(name, value) {
  const text = value.trim();
  if (name.startsWith('--') || /["']|url\(/.test(text)) return text;
  const spaced = text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ', ');
  if (/[;!]|^(undefined|NaN)$/.test(spaced)) return null;
  if (spaced.includes('var(')) return text;
  if (LENGTH.test(name) && !spaced.includes('(')) return lengths(spaced);
  if (COLOUR.test(name)) return spaced.toLowerCase().replace(/#([\da-f]{6}|[\da-f]{3})\b/g, (_, hex) => rgb(hex));
  if (KEYWORDS.test(name)) return spaced.toLowerCase();
  return NUMBER.exec(spaced)?.[2] === '' ? `${shortNumber(spaced)}` : spaced;
}

// A map from a property's name to its { value, priority }.
function parse(text) {
  const declarations = new Map();
  for (const part of text.replace(/\/\*[^]*?\*\//g, '').match(/(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g) ?? []) {
    const [, given, rest, important] = /^\s*([\w-]+)\s*:([^]*?)(!\s*important\s*)?$/i.exec(part) ?? [];
    const name = given?.startsWith('--') ? given : given?.toLowerCase();
    const value = name !== undefined && isProperty(name) ? normalise(name, rest) : null;
    if (!value) continue;
    declarations.delete(name);
    declarations.set(name, { value, priority: important ? 'important' : '' });
  }
  return declarations;
}

function serialise(declarations) {
  return [...declarations]
    .map(([name, { value, priority }]) => `${name}: ${value}${priority && ' !important'};`)
    .join(' ');
}

const isProperty = (name) =>
  name.startsWith('--') ||
  dom.isStyleProperty(name.replace(/^-(?=webkit)/, '').replace(/-([a-z])/g, (_, letter) => letter.toUpperCase()));

const parsed = new WeakMap();

// The result is shared, and must not be changed.
function declarationsOf(element) {
  const text = dom.attribute(element, 'style') ?? '';
  if (parsed.get(element)?.text !== text) parsed.set(element, { text, declarations: parse(text) });
  return parsed.get(element).declarations;
}

function setDeclarations(element, declarations) {
  const text = serialise(declarations);
  parsed.set(element, { text, declarations });
  dom.setAttribute(element, 'style', text);
}

const inlineValue = (element, name) => declarationsOf(element).get(name)?.value ?? '';

module.exports = { declarationsOf, inlineValue, isProperty, normalise, parse, serialise, setDeclarations };
