'use strict';
// https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element

const { ELEMENT, TEXT, hostOf, tagOf } = require('dom/interface');
const dom = require('native/dom');

const isInShadow = (node) => hostOf(node) !== null;
const isSlottable = (node) => dom.type(node) === ELEMENT || dom.type(node) === TEXT;

// https://dom.spec.whatwg.org/#find-flattened-slotables
function flattened(slot) {
  if (!isInShadow(slot)) return [];
  const assigned = dom.assignedNodes(slot);
  const nodes = assigned.length > 0 ? assigned : dom.children(slot).filter(isSlottable);
  return nodes.flatMap((node) => (tagOf(node) === 'slot' && isInShadow(node) ? flattened(node) : [node]));
}

const assignedTo = (slot, options) => (options?.flatten ? flattened(slot) : dom.assignedNodes(slot));

const Slot = {
  assignedNodes(options = undefined) {
    return assignedTo(this, options);
  },
  assignedElements(options = undefined) {
    return assignedTo(this, options).filter((node) => dom.type(node) === ELEMENT);
  },
};

module.exports = { Slot };
