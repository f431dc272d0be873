'use strict';
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps

const { Event } = require('engine/event');
const { refuse } = require('engine/runtime');
const { integerOf } = require('dom/attributes');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { ELEMENT, delegatesFocus, flatLineage, hasAttribute, lineage, retarget, tagOf } = require('dom/interface');
const { HIDDEN_WITH_FOCUS, state } = require('dom/states');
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

// What gets the focus that is given to a node, or null.
function focusableAreaOf(node) {
  if (delegatesFocus(node)) return require('dom/focus-delegates').delegateOf(node);
  return isFocusable(node) ? node : null;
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
  for (const element of dom.autofocusCandidates()) {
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
  const area = focusableAreaOf(element);
  if (area !== null) moveFocus(area);
}

function focusByPress(element) {
  const taker = flatLineage(element).find((each) => focusableAreaOf(each) !== null);
  moveFocus(taker === undefined ? null : focusableAreaOf(taker));
}

// The element of a root's own tree that has the focus or hosts it, or null.
function activeElementOf(root) {
  if (state.focused === null) return dom.autofocusCandidates().length > 0 ? refuse('autofocus') : null;
  if (state.focusDoubt || !isFocusable(state.focused))
    refuse(`document.activeElement for ${state.focusDoubt ?? HIDDEN_WITH_FOCUS}`);
  const element = retarget(state.focused, root);
  return dom.root(element) === root ? element : null;
}

// A label passes the focus to its control.
function focusByScript(element) {
  const isLabel = tagOf(element) === 'label' && !isFocusable(element);
  focus((isLabel && fields.controlOfLabel(element)) || element);
}

function blur(element) {
  if (state.focused === null) {
    if (hasAttribute(element, 'autofocus')) moveFocus(null);
    return;
  }
  const standsForFocus = dom.quirks.anyHostBlurs || delegatesFocus(element);
  if ((standsForFocus ? retarget(state.focused, element) : state.focused) === element) moveFocus(null);
}

function loseFocusToRemoval() {
  if (dom.quirks.removalBlurs) moveFocus(null);
  else state.focused = null;
}

module.exports = {
  activeElementOf,
  blur,
  commitEdits,
  focus,
  focusByPress,
  focusByScript,
  focusableAreaOf,
  isEditable,
  isFocusable,
  loseFocusToRemoval,
  moveFocus,
};
