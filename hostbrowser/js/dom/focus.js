'use strict';
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps

const { Event } = require('engine/event');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { ELEMENT, hasAttribute, tagOf } = require('dom/interface');
const { isRendered } = require('dom/layout');
const { state } = require('dom/states');
const { FocusEvent } = require('dom/ui-events');
const dom = require('native/dom');

function isFocusable(node) {
  if (dom.type(node) !== ELEMENT || !isRendered(node) || fields.isDisabled(node)) return false;
  const tag = tagOf(node);
  if (/^(button|input|select|textarea|summary)$/.test(tag) || (tag === 'a' && hasAttribute(node, 'href'))) return true;
  return hasAttribute(node, 'tabindex') || hasAttribute(node, 'contenteditable');
}

// Fires `change` if the user has changed a field's text.
function commitEdits(element) {
  const field = fields.fieldOf(element);
  const before = field.valueBeforeEditing;
  field.valueBeforeEditing = undefined;
  if (before !== undefined && before !== fields.valueOf(element))
    fireEvent(element, Event, 'change', { bubbles: true });
}

function announce(element, type, bubblingType, relatedTarget) {
  fireEvent(element, FocusEvent, type, { composed: true, view: globalThis, relatedTarget });
  fireEvent(element, FocusEvent, bubblingType, { bubbles: true, composed: true, view: globalThis, relatedTarget });
}

// Null gives the focus to no element.
function moveFocus(next) {
  const previous = state.focused;
  if (previous !== null && state.mayHaveLostFocus)
    require('dom/aftermath').doubtFocus(previous === next ? ['focus', 'focusin'] : ['blur', 'focusout']);
  state.mayHaveLostFocus = false;
  if (previous === next) return;
  if (previous !== null) {
    state.focused = null;
    commitEdits(previous);
    announce(previous, 'blur', 'focusout', next);
  }
  // A listener may have put the focus elsewhere.
  if (next === null || state.focused !== null || !dom.isConnected(next)) return;
  if (dom.quirks.checksFocusAfterBlur && !isFocusable(next)) return;
  state.focused = next;
  dom.watchStates();
  announce(next, 'focus', 'focusin', previous);
}

function focus(element) {
  if (isFocusable(element)) moveFocus(element);
}

function blur(element) {
  if (state.focused === element) moveFocus(null);
}

function loseFocusToRemoval() {
  if (dom.quirks.removalBlurs) moveFocus(null);
  else state.focused = null;
}

module.exports = { blur, commitEdits, focus, isFocusable, loseFocusToRemoval, moveFocus };
