'use strict';
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps

const { Event } = require('engine/event');
const { refuse } = require('engine/runtime');
const { integerOf } = require('dom/attributes');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { ELEMENT, hasAttribute, lineage, tagOf } = require('dom/interface');
const { state } = require('dom/states');
const { FocusEvent } = require('dom/ui-events');
const dom = require('native/dom');
const work = require('native/work');

const FOCUS_EVENTS = ['focus', 'focusin', 'blur', 'focusout'];
const UNCLEAR = 'an element that takes the focus only in some browsers or layouts';

// Returns undefined for an element that leaves it to its parent.
function editabilityOf(element) {
  const value = dom.attribute(element, 'contenteditable')?.toLowerCase();
  if (value === 'false') return false;
  return value === '' || value === 'true' || value === 'plaintext-only' ? true : undefined;
}

const isEditable = (node) =>
  lineage(node)
    .map(editabilityOf)
    .find((each) => each !== undefined) ?? false;

// https://html.spec.whatwg.org/multipage/interaction.html#focusable-area
function takesFocus(element) {
  const tag = tagOf(element);
  if (/^(button|input|select|textarea|dialog)$/.test(tag) || dom.isSummary(element)) return true;
  if (integerOf(element, 'tabindex', null) !== null) return true;
  if (isEditable(element)) return !isEditable(dom.parent(element));
  return dom.data(element) === 'a' && hasAttribute(element, 'href');
}

function isUnclear(element) {
  if (tagOf(element) === 'fieldset' && fields.isDisabled(element)) return takesFocus(element);
  const hasOwnRules = /^(area|audio|embed|iframe|object|video)$/.test(tagOf(element));
  return !takesFocus(element) && (hasOwnRules || dom.mayScroll(element));
}

// It is true of an element that is unclear.
function isFocusable(node) {
  if (dom.type(node) !== ELEMENT) return false;
  return (isUnclear(node) || (takesFocus(node) && !fields.isDisabled(node))) && dom.isInReach(node);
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

function doubtArrival(previous) {
  state.focusDoubt = UNCLEAR;
  const { isHeardFrom } = require('dom/listening');
  if (previous !== null && ['blur', 'focusout', 'change'].some((type) => isHeardFrom(previous, type)))
    refuse(`moving the focus to ${UNCLEAR}`);
  require('dom/aftermath').doubtFocus(['focus', 'focusin']);
}

// When autofocus takes effect depends on a frame. That is passed over only if the next move of the focus cannot tell.
function refuseAfterAutofocus(next) {
  const { isHeardFrom } = require('dom/listening');
  for (const element of dom.select(dom.document(), '[autofocus]')) {
    const types = element === next ? ['focus', 'focusin'] : ['blur', 'focusout'];
    const type = types.find((each) => isHeardFrom(element, each));
    if (type) refuse(`the ${type} event of an element with autofocus`);
  }
}

// Null gives the focus to no element.
function moveFocus(next) {
  const previous = state.focused;
  if (previous === null && FOCUS_EVENTS.some(dom.isListenedFor)) refuseAfterAutofocus(next);
  if (previous !== null && state.focusDoubt)
    require('dom/aftermath').doubtFocus(previous === next ? ['focus', 'focusin'] : ['blur', 'focusout']);
  state.focusDoubt = next !== null && previous === next && isUnclear(next) ? UNCLEAR : undefined;
  if (previous === next) return;
  work.charge('focus');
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
  if (isUnclear(next)) doubtArrival(previous);
  announce(next, 'focus', 'focusin', previous);
}

function focus(element) {
  work.layOut();
  if (isFocusable(element)) moveFocus(element);
}

// A label passes the focus to its control.
function focusByScript(element) {
  const isLabel = tagOf(element) === 'label' && !isFocusable(element);
  focus((isLabel && fields.controlOfLabel(element)) || element);
}

function blur(element) {
  if (state.focused === element || (state.focused === null && hasAttribute(element, 'autofocus'))) moveFocus(null);
}

function loseFocusToRemoval() {
  if (dom.quirks.removalBlurs) moveFocus(null);
  else state.focused = null;
}

module.exports = { blur, commitEdits, focus, focusByScript, isEditable, isFocusable, loseFocusToRemoval, moveFocus };
