'use strict';
// The selected text of a field. https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection

const { refuse } = require('engine/runtime');
const { fieldOf, typeOf, valueOf } = require('dom/form-state');
const { tagOf } = require('dom/interface');
const dom = require('native/dom');

const isExposed = (field) => tagOf(field) === 'textarea' || /^(text|search|tel|url|password)$/.test(typeOf(field));

// A real click puts the caret at a place that depends on layout.
function rangeOf(field, length = valueOf(field).length) {
  const own = fieldOf(field);
  if (own.selection === 'clicked') {
    const caret = length && require('engine/made-up').number('pointer', length, 0, length);
    own.selection = [caret, caret];
  }
  return (own.selection ?? [0, 0]).map((offset) => Math.min(offset, length));
}

function select(field, start, end) {
  if (dom.isListenedFor('select')) refuse('the select event');
  fieldOf(field).selection = [Math.min(start, end), end];
}

function requireExposed(field) {
  if (!isExposed(field)) refuse(`selecting text in a ${typeOf(field)} field`);
}

const Selectable = {
  get selectionStart() {
    return isExposed(this) ? rangeOf(this)[0] : null;
  },
  set selectionStart(start) {
    requireExposed(this);
    select(this, start >>> 0, Math.max(start >>> 0, rangeOf(this)[1]));
  },
  get selectionEnd() {
    return isExposed(this) ? rangeOf(this)[1] : null;
  },
  set selectionEnd(end) {
    requireExposed(this);
    select(this, rangeOf(this)[0], end >>> 0);
  },
  setSelectionRange(start, end) {
    requireExposed(this);
    select(this, ...[start, end].map((offset) => Math.min(offset >>> 0, valueOf(this).length)));
  },
  select() {
    select(this, 0, (fieldOf(this).value ?? valueOf(this)).length);
  },
};

module.exports = { Selectable, rangeOf };
