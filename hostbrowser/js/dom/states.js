'use strict';
// The states of elements that selectors can ask for, and that no attribute holds.

const { ELEMENT, lineage } = require('dom/interface');
const dom = require('native/dom');

// `mayHaveLostFocus` is set if the focused element has been hidden or disabled, and browsers then differ.
const state = { focused: null, hovered: null, mayHaveLostFocus: false };

function elementsInState(name, root) {
  if (name === 'checked') {
    const { isCheckable, isChecked, isSelected } = require('dom/form-state');
    const inputs = dom.byTag(root, 'input').filter((input) => isCheckable(input) && isChecked(input));
    return [...inputs, ...dom.byTag(root, 'option').filter(isSelected)];
  }
  const elements = lineage(name === 'hover' ? state.hovered : state.focused).filter(
    (node) => dom.type(node) === ELEMENT,
  );
  return name === 'focus' ? elements.slice(0, 1) : elements;
}

module.exports = { elementsInState, state };
