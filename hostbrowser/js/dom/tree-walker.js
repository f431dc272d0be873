'use strict';
// https://dom.spec.whatwg.org/#interface-treewalker

const { refuse } = require('engine/runtime');
const { defineFields, defineInterface, internalSlots } = require('engine/web-interface');
const { illegalConstructor, requireNode } = require('dom/interface');
const dom = require('native/dom');

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];
const SHOWN =
  'ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION';
const FORWARDS = { child: dom.firstChild, sibling: dom.next };
const BACKWARDS = { child: dom.lastChild, sibling: dom.previous };

const NodeFilter = () => {
  throw illegalConstructor();
};
Object.assign(NodeFilter, { FILTER_ACCEPT: ACCEPT, FILTER_REJECT: REJECT, FILTER_SKIP: SKIP, SHOW_ALL: 0xffffffff });
SHOWN.split(' ').forEach((name, index) => (NodeFilter[`SHOW_${name}`] = 1 << index));

const walkers = internalSlots('TreeWalker');

function judge(walker, node) {
  const { whatToShow, filter } = walker;
  if (walker.isFiltering) refuse('a TreeWalker whose filter moves it');
  if ((whatToShow & (1 << (dom.type(node) - 1))) === 0) return SKIP;
  if (filter === null) return ACCEPT;
  walker.isFiltering = true;
  try {
    return (typeof filter === 'function' ? filter(node) : filter.acceptNode(node)) & 0xffff;
  } finally {
    walker.isFiltering = false;
  }
}

// The next sibling of a node or of its nearest ancestor that has one, as long as mayLeave(parent) holds.
function beside(start, way, mayLeave) {
  for (let node = start; node !== null; node = dom.parent(node)) {
    if (node !== start && !mayLeave(node)) return null;
    if (way.sibling(node) !== null) return way.sibling(node);
  }
  return null;
}

// Finds the first node from `start` on that is accepted, and looks inside those that are skipped.
function search(walker, start, way, mayLeave) {
  for (let node = start; node !== null;) {
    const verdict = judge(walker, node);
    if (verdict === ACCEPT) return node;
    node = (verdict === REJECT ? null : way.child(node)) ?? beside(node, way, mayLeave);
  }
  return null;
}

function findChild(walker, way) {
  const { currentNode, root } = walker;
  return search(walker, way.child(currentNode), way, (parent) => parent !== root && parent !== currentNode);
}

function findSibling(walker, way) {
  const mayLeave = (parent) => parent !== walker.root && judge(walker, parent) !== ACCEPT;
  return walker.currentNode === walker.root
    ? null
    : search(walker, beside(walker.currentNode, way, mayLeave), way, mayLeave);
}

function findParent(walker) {
  for (let node = walker.currentNode; node !== walker.root && (node = dom.parent(node)) !== null;)
    if (judge(walker, node) === ACCEPT) return node;
  return null;
}

function findNext(walker) {
  const { currentNode, root } = walker;
  const mayLeave = (parent) => parent !== root;
  const first = dom.firstChild(currentNode) ?? (currentNode === root ? null : beside(currentNode, FORWARDS, mayLeave));
  return search(walker, first, FORWARDS, mayLeave);
}

function findPrevious(walker) {
  for (let node = walker.currentNode; node !== walker.root;) {
    const sibling = dom.previous(node);
    node = sibling ?? dom.parent(node);
    if (node === null) return null;
    let verdict = judge(walker, node);
    while (sibling !== null && verdict !== REJECT && dom.lastChild(node) !== null) {
      node = dom.lastChild(node);
      verdict = judge(walker, node);
    }
    if (verdict === ACCEPT) return node;
  }
  return null;
}

function move(object, find, way = undefined) {
  const walker = walkers.of(object);
  const found = find(walker, way);
  if (found !== null) walker.currentNode = found;
  return found;
}

class TreeWalker {
  constructor() {
    throw illegalConstructor('TreeWalker');
  }

  get currentNode() {
    return walkers.of(this).currentNode;
  }

  set currentNode(node) {
    walkers.of(this).currentNode = requireNode(node, 'TreeWalker.currentNode');
  }

  parentNode() {
    return move(this, findParent);
  }

  firstChild() {
    return move(this, findChild, FORWARDS);
  }

  lastChild() {
    return move(this, findChild, BACKWARDS);
  }

  previousSibling() {
    return move(this, findSibling, BACKWARDS);
  }

  nextSibling() {
    return move(this, findSibling, FORWARDS);
  }

  previousNode() {
    return move(this, findPrevious);
  }

  nextNode() {
    return move(this, findNext);
  }
}

defineFields(TreeWalker, ['root', 'whatToShow', 'filter'], walkers.of);
defineInterface(TreeWalker);

function create(root, whatToShow, filter) {
  const walker = Object.create(TreeWalker.prototype);
  walkers.attach(walker, { root, currentNode: root, whatToShow: whatToShow >>> 0, filter });
  return walker;
}

module.exports = { NodeFilter, TreeWalker, create };
