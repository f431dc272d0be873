'use strict';
// What the user does to an element.

const { refuse } = require('engine/runtime');
const { isTextField } = require('dom/form-state');
const { mayBeNoticed } = require('dom/listening');
const dom = require('native/dom');

// These would come with real input, at times that are not modelled.
const SELECTION_EVENTS = ['selectionchange', 'selectstart', 'textInput'];

// Returns the tasks of a click, or of typing if there is a text. A string says why the user cannot do it.
function tasksFor(element, selector, text = undefined) {
  const unfired = SELECTION_EVENTS.find(mayBeNoticed);
  if (unfired) refuse(`the ${unfired} event`);
  if (!dom.isRendered(element)) return 'is hidden';
  if (text === undefined) return require('dom/mouse').click(element, selector);
  return isTextField(element) ? require('dom/keyboard').fill(element, text) : 'is no text field';
}

module.exports = { tasksFor };
