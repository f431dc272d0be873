'use strict';

// A match lists index before input, as in V8, and is kept for RegExp.$1 and its kin.
// Every other method goes through exec.

const { apply, defineProperty } = Reflect;
const original = RegExp.prototype.exec;
let last = Object.assign([''], { index: 0, input: '' });

function moveToEnd(match, key) {
  const value = match[key];
  delete match[key];
  match[key] = value;
}

const { exec } = {
  exec(text) {
    const match = apply(original, this, [text]);
    if (match === null) return null;
    moveToEnd(match, 'input');
    moveToEnd(match, 'groups');
    last = { __proto__: null, ...match, length: match.length };
    return match;
  },
};
defineProperty(RegExp.prototype, 'exec', { value: exec });

// goja escapes a slash as \u002f, even in a character class, where V8 leaves it alone.
const escapedSource = Reflect.getOwnPropertyDescriptor(RegExp.prototype, 'source').get;

function withPlainSlashes(source) {
  let text = '';
  for (let i = 0, inClass = false; i < source.length;) {
    const length = source.startsWith('\\u002f', i) ? 6 : source[i] === '\\' ? 2 : 1;
    const piece = source.slice(i, (i += length));
    inClass = piece === '[' || (inClass && piece !== ']');
    text += length < 6 ? piece : inClass ? '/' : '\\/';
  }
  return text;
}

const text = {
  get source() {
    return withPlainSlashes(apply(escapedSource, this, []));
  },
  toString() {
    return `/${this.source}/${this.flags}`;
  },
};
defineProperty(RegExp.prototype, 'source', { get: Reflect.getOwnPropertyDescriptor(text, 'source').get });
defineProperty(RegExp.prototype, 'toString', { value: text.toString });

function legacy(names, get) {
  for (const name of names) defineProperty(RegExp, name, { get, set() {}, configurable: true });
}

legacy(['input', '$_'], () => last.input);
legacy(['lastMatch', '$&'], () => last[0]);
legacy(['lastParen', '$+'], () => (last.length > 1 ? (last[last.length - 1] ?? '') : ''));
legacy(['leftContext', '$`'], () => last.input.slice(0, last.index));
legacy(['rightContext', "$'"], () => last.input.slice(last.index + last[0].length));
for (let group = 1; group <= 9; group++) legacy([`$${group}`], () => last[group] ?? '');
