'use strict';
// Which element gets the focus for a dialog, or for a host that passes it on.
// https://html.spec.whatwg.org/multipage/interaction.html#focus-delegate

const { integerOf } = require('dom/attributes');
const { focusableAreaOf } = require('dom/focus');
const { ELEMENT, hasAttribute } = require('dom/interface');
const { state } = require('dom/states');
const dom = require('native/dom');

const wantsFocus = (element) => hasAttribute(element, 'autofocus');

// It is null if nothing in the host's shadow tree can have the focus.
function delegateOf(host) {
  const root = dom.shadowRoot(host);
  const hasFocus = state.focused !== null && dom.encloses(root, state.focused);
  return hasFocus ? state.focused : delegateAmong(dom.byTag(root, '*'));
}

function delegateAmong(elements, isEligible = () => true) {
  for (const element of [...elements.filter(wantsFocus), ...elements.filter(isEligible)]) {
    const area = focusableAreaOf(element);
    if (area !== null) return area;
  }
  return null;
}

function flatDescendants(element) {
  const assigned = dom.assignedNodes(element);
  const children = assigned.length > 0 ? assigned : dom.children(dom.shadowRoot(element) ?? element);
  return children.filter((child) => dom.type(child) === ELEMENT).flatMap((child) => [child, ...flatDescendants(child)]);
}

// It is null if not even the dialog can have the focus.
function firstToFocusIn(dialog) {
  if (dom.quirks.dialogsSearchTheFlatTree) return delegateAmong(flatDescendants(dialog)) ?? focusableAreaOf(dialog);
  const isInTabOrder = (element) => integerOf(element, 'tabindex', 0) >= 0;
  return (wantsFocus(dialog) ? null : delegateAmong(dom.byTag(dialog, '*'), isInTabOrder)) ?? focusableAreaOf(dialog);
}

module.exports = { delegateOf, firstToFocusIn };
