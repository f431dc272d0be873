'use strict';
// The states of elements that selectors can ask for, and that no attribute holds.

const { refuse } = require('engine/runtime');
const { ELEMENT, flatLineage, withHosts } = require('dom/interface');
const dom = require('native/dom');

const HIDDEN_WITH_FOCUS = 'an element that was hidden or disabled while it had the focus';

// `focusDoubt` describes the focused element if browsers differ on whether it has the focus.
// `click` is the ClickTarget of the last click.
const state = { focused: null, hovered: null, focusDoubt: undefined, click: undefined };

function elementsInState(name, root) {
  if (name === 'checked') {
    const { isCheckable, isChecked, isSelected } = require('dom/form-state');
    const inputs = dom.byTag(root, 'input').filter((input) => isCheckable(input) && isChecked(input));
    return [...inputs, ...dom.byTag(root, 'option').filter(isSelected)];
  }
  if (name === 'modal') return dom.modals();
  if (name === 'hover') state.click?.requireExact();
  else if (state.focused === null && dom.autofocusCandidates().length > 0) refuse('autofocus');
  if (name === 'focus') return withHosts(state.focused);
  return flatLineage(name === 'hover' ? state.hovered : state.focused).filter((node) => dom.type(node) === ELEMENT);
}

module.exports = { HIDDEN_WITH_FOCUS, elementsInState, state };
