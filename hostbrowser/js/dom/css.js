'use strict';
// The declarations of a style attribute. A value that dom/css-values does not know is kept as it was given, and is a
// guess: a browser may drop or rewrite it. That matters only once the snippet reads it back.

const { canonical } = require('dom/css-values');
const dom = require('native/dom');

// Returns undefined for a value that the browser ignores.
function declare(name, given, priority) {
  const value = canonical(name, given);
  return value === null ? undefined : { value: value ?? given.trim(), priority, isGuess: value === undefined };
}

// A map from a property's name to its { value, priority, isGuess }.
function parse(text) {
  const declarations = new Map();
  for (const [name, value, isImportant] of dom.declarations(text)) {
    const declaration = isProperty(name) ? declare(name, value, isImportant ? 'important' : '') : undefined;
    if (declaration === undefined) continue;
    declarations.delete(name);
    declarations.set(name, declaration);
  }
  return declarations;
}

function serialise(declarations) {
  return [...declarations]
    .map(([name, { value, priority }]) => `${name}: ${value}${priority && ' !important'};`)
    .join(' ');
}

// Browsers also join and split the properties of one family, such as the four margins.
function isGuessed(declarations) {
  const families = [...declarations.keys()].map(familyOf).filter(Boolean);
  const isInset = ['top', 'right', 'bottom', 'left'].every((side) => declarations.has(side));
  return (
    isInset || new Set(families).size < families.length || [...declarations.values()].some(({ isGuess }) => isGuess)
  );
}

function familyOf(name) {
  return /^(margin|padding|background|border(?!-radius)|overflow)\b/.exec(name)?.[1];
}

const isProperty = (name) =>
  name.startsWith('--') ||
  dom.isStyleProperty(name.replace(/^-(?=webkit)/, '').replace(/-([a-z])/g, (_, letter) => letter.toUpperCase()));

const parsed = new WeakMap();

// The result is shared, and must not be changed.
function declarationsOf(element) {
  const text = dom.style(element);
  if (parsed.get(element)?.text !== text) parsed.set(element, { text, declarations: parse(text) });
  return parsed.get(element).declarations;
}

function setDeclarations(element, declarations) {
  const text = serialise(declarations);
  parsed.set(element, { text, declarations });
  dom.setStyle(element, text, isGuessed(declarations));
}

module.exports = { declarationsOf, declare, isGuessed, isProperty, parse, serialise, setDeclarations };
