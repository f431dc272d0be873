'use strict';
// The message of a failed `assert(value)`, which quotes the call from its file.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/libraries');

const FRAME = /^\s+at (?:.*\()?(?:file:\/\/)?(\/.*):(\d+):(\d+)\)?$/m;
const CALLEE_BEFORE = /[\w$.]*$/;
const STRING_OR_PARENTHESIS = /(['"`])(?:\\.|(?!\1)[^\\])*\1|[()]/gs;

// Where the argument list that opens at or after `start` ends.
function endOfCall(text, start) {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(STRING_OR_PARENTHESIS)) {
    if (token === '(') depth++;
    if (token === ')' && --depth === 0) return start + index + 1;
  }
  return text.length;
}

module.exports = function quoteCallOf(assertion) {
  const holder = {};
  Error.captureStackTrace(holder, assertion);
  const [, file, line, column] = FRAME.exec(holder.stack) ?? refuse('the message of an assert() with no source');
  const lines = require('fs')
    .readFileSync(file, 'utf8')
    .split('\n')
    .slice(line - 1);
  const text = quirks.assertQuotesOneLine ? lines[0] : lines.join('\n');
  const start = text.slice(0, column - 1).search(CALLEE_BEFORE);
  const indentation = new RegExp(`\\n[ \\t]{0,${start}}`, 'g');
  const call = text.slice(start, endOfCall(text, start)).replace(indentation, '\n  ');
  return `The expression evaluated to a falsy value:\n\n  ${call}\n`;
};
