'use strict';
// A user's typing, as the browsers were recorded to deliver it.

const { BACKSPACE, edit } = require('dom/editing');
const { commitEdits, focus } = require('dom/focus');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { tagOf } = require('dom/interface');
const { state } = require('dom/states');
const { KeyboardEvent } = require('dom/ui-events');
const { holdingCheckpoint } = require('internal/tasks');
const dom = require('native/dom');

// The keys of a US keyboard besides letters and digits: the characters, the code and the legacy key code.
const KEYS = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];
const SHIFTED_DIGITS = ')!@#$%^&*(';

function keyFor(character) {
  if (character === BACKSPACE) return { key: 'Backspace', code: 'Backspace', keyCode: 8 };
  if (character === '\n') return { key: 'Enter', code: 'Enter', keyCode: 13 };
  const base = SHIFTED_DIGITS.includes(character) ? `${SHIFTED_DIGITS.indexOf(character)}` : character.toUpperCase();
  if (/^[A-Z\d]$/.test(base))
    return { key: character, code: `${base < 'A' ? 'Digit' : 'Key'}${base}`, keyCode: base.charCodeAt(0) };
  const [, code = '', keyCode = 0] = KEYS.find(([characters]) => characters.includes(character)) ?? [];
  return { key: character, code, keyCode };
}

const OPTIONS = { bubbles: true, cancelable: true, composed: true };
const target = () => state.focused ?? dom.document().activeElement;
const fireKey = (type, key) => fireEvent(target(), KeyboardEvent, type, { ...OPTIONS, view: globalThis, ...key });

function press(character, key) {
  if (key !== null) {
    const charCode = character === '\n' ? 13 : character.codePointAt(0);
    if (!fireKey('keydown', key)) return;
    if (character !== BACKSPACE && !fireKey('keypress', { ...key, keyCode: charCode, charCode })) return;
  }
  const field = state.focused;
  if (field === null || !fields.isTextField(field) || fields.isDisabled(field)) return;
  if (dom.quirks.editingHoldsMicrotasks) holdingCheckpoint(() => edit(field, character));
  else edit(field, character);
  if (character !== '\n' || tagOf(field) !== 'input') return;
  commitEdits(field);
  if (fields.formOf(field) !== null) require('dom/form-submission').submitImplicitly(fields.formOf(field));
}

// The tasks of selecting a field's text and typing over it.
function fill(field, text) {
  const select = () =>
    holdingCheckpoint(() => {
      focus(field);
      field.select();
    });
  const strokes = [...(text.replace(/\r\n?/g, '\n') || BACKSPACE)].flatMap((character) => {
    const key = keyFor(character);
    if (key.code === '' && !dom.quirks.everyCharacterHasAKey) return [{ run: () => press(character, null) }];
    return [{ run: () => press(character, key) }, { run: () => fireKey('keyup', key), isRelease: true }];
  });
  return [{ run: select }, ...strokes];
}

module.exports = { fill };
