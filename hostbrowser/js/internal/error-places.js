'use strict';
// Whether a browser gives an error event the line and column that evloop does. Each has its own rules for the errors
// of the language, for subclasses, for DOMException and for code in eval.

const { kindOf } = require('engine/inspect');
const profile = require('native/profile');
const { lineOf } = require('native/site');

const BUILT_IN = [Error, RangeError, ReferenceError, SyntaxError, TypeError].map((Class) => Class.prototype);
const MADE_HERE = /^(new\s+)?\w*Error\b/;
const ALIKE = { chromium: /is not a function$|^Cannot read properties/, firefox: /is not a function$/ };

// The fields of the event that are guesses.
function guessedFields(thrown, [file, line, column] = []) {
  if (file === undefined) return ['lineno', 'colno'];
  const text = lineOf(file, line);
  const [before, rest] = [text.slice(0, column - 1), text.slice(column - 1)];
  const prototype = kindOf(thrown) === 'Error' ? Object.getPrototypeOf(thrown) : undefined;
  if (/^eval\b/.test(rest)) return ['lineno', 'colno'];
  if (Object(thrown) !== thrown || prototype === Error.prototype) return [];
  if (prototype === undefined && !(Symbol.toStringTag in thrown)) return profile.name === 'chromium' ? [] : ['colno'];
  if (MADE_HERE.test(rest) && (BUILT_IN.includes(prototype) || profile.name === 'chromium')) return [];
  if (prototype === ReferenceError.prototype) return /\bnew\s+$/.test(before) ? ['colno'] : [];
  if (prototype === TypeError.prototype) return ALIKE[profile.name].test(thrown.message) ? [] : ['colno'];
  return ['lineno', 'colno'];
}

module.exports = { guessedFields };
