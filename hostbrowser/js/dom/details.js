'use strict';
// The toggle event of <details>. https://html.spec.whatwg.org/multipage/interactive-elements.html#details-notification-task-steps

const { refuse } = require('engine/runtime');
const { hasAttribute } = require('dom/interface');
const { queueToggle } = require('dom/toggles');
const dom = require('native/dom');

const states = new WeakMap();

function noteState(details) {
  const newState = hasAttribute(details, 'open') ? 'open' : 'closed';
  if (newState === (states.get(details) ?? 'closed')) return;
  const name = dom.attribute(details, 'name');
  const isInGroup = (each) => each !== details && dom.attribute(each, 'name') === name;
  if (name && [dom.document(), dom.root(details)].some((root) => dom.select(root, 'details[open]').some(isInGroup)))
    refuse('a group of <details> that share a name');
  states.set(details, newState);
  queueToggle(details, newState);
}

module.exports = { noteState };
