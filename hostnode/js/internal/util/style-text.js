'use strict';
// util.styleText. A snippet's streams are never terminals, so text is styled only if the stream is not consulted.

const { inspect } = require('engine/inspect');
const { refuse } = require('engine/runtime');
const { invalidArgValue } = require('internal/errors');
const quirks = require('internal/quirks/libraries');
const { validateBoolean, validateString } = require('internal/validate');

const escape = (code) => `\u001b[${code}m`;

function codesOf(style) {
  if (String(style).startsWith('#')) refuse('util.styleText with a hex colour');
  const names = Object.getOwnPropertyNames(inspect.colors);
  if (names.includes(style)) return inspect.colors[style];
  const listed = quirks.styleErrorListsAliases ? names : Object.keys(inspect.colors);
  throw invalidArgValue('format', style, `must be one of: ${listed.map((name) => `'${name}'`).join(', ')}`);
}

module.exports = function styleText(format, text, { validateStream = true, stream } = {}) {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  const styles = [format]
    .flat()
    .filter((style) => style !== 'none')
    .map(codesOf);
  if (validateStream && !stream?.isTTY) return text;
  if (styles.some(([, close]) => text.includes(escape(close)))) refuse('nested util.styleText');
  return styles.reduceRight((inner, [open, close]) => escape(open) + inner + escape(close), text);
};
