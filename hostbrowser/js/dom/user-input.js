'use strict';
// What the user does to an element.

const { isTextField } = require('dom/form-state');
const dom = require('native/dom');

// Returns the tasks of a click, or of typing if there is a text. A string says why the user cannot do it.
function tasksFor(element, selector, text = undefined) {
  if (!dom.isRendered(element)) return 'is hidden';
  if (text === undefined) return require('dom/mouse').click(element, selector);
  return isTextField(element) ? require('dom/keyboard').fill(element, text) : 'is no text field';
}

module.exports = { tasksFor };
