'use strict';
// What a typed character does to the text of a field, as the browsers were recorded to do it.

const { refuse } = require('engine/runtime');
const { integerOf } = require('dom/attributes');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { hasAttribute, tagOf } = require('dom/interface');
const { InputEvent } = require('dom/ui-events');
const dom = require('native/dom');

const { quirks } = dom;

const BACKSPACE = '\b';
const START_OF_NUMBER = /^-?\d*(\.\d*)?$|^-?\d+(\.\d+)?e[+-]?\d*$/i;

// The browsers take other signs by the user's locale, and each in its own way.
function fitsNumber(text, character) {
  if (START_OF_NUMBER.test(text)) return true;
  if (/[a-df-z]/i.test(character)) return !quirks.numberFieldsRejectLetters;
  return /\d/.test(character) || refuse(`typing '${text}' into a number field`);
}

function fits(field, text, character) {
  const type = fields.typeOf(field);
  if (type === 'number') return fitsNumber(text, character);
  if (type === 'email' && character > '\x7f') refuse('typing a character beyond ASCII into an email field');
  const limit = integerOf(field, 'maxlength', -1);
  if (character.length > 1 && text.length === limit + 1) refuse('typing a character of which half fits the maxlength');
  return limit < 0 || text.length <= limit;
}

function edit(field, character) {
  const inputType = { [BACKSPACE]: 'deleteContentBackward', '\n': 'insertLineBreak' }[character] ?? 'insertText';
  const options = { bubbles: true, composed: true, inputType, data: inputType === 'insertText' ? character : null };
  const isReadOnly = hasAttribute(field, 'readonly');
  if (isReadOnly && inputType !== 'insertText' && dom.isListenedFor('beforeinput'))
    refuse('this key in a readonly field');
  if (isReadOnly && !quirks.readOnlyFieldsHearBeforeInput) return;
  if (!fireEvent(field, InputEvent, 'beforeinput', { ...options, cancelable: true })) return;
  if (isReadOnly || (character === '\n' && tagOf(field) === 'input')) return;
  const own = fields.fieldOf(field);
  const before = own.isTyped ? own.value : fields.valueOf(field);
  const [start, end] = require('dom/selection').rangeOf(field, before.length);
  const kept = before.slice(0, start);
  const head = character !== BACKSPACE ? kept + character : kept.slice(0, start === end ? -1 : start);
  const text = head + before.slice(end);
  if (character === BACKSPACE && text === before) return;
  if (character !== BACKSPACE && !fits(field, text, character)) {
    if (start !== end) refuse('typing over selected text with a character that the field rejects');
    return;
  }
  own.valueBeforeEditing ??= fields.valueOf(field);
  own.selection = [head.length, head.length];
  fields.setValue(field, text, true);
  fireEvent(field, InputEvent, 'input', options);
}

module.exports = { BACKSPACE, edit };
