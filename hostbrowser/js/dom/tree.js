'use strict';
// Changes to the tree, with the standard's checks. https://dom.spec.whatwg.org/#mutation-algorithms

const { COMMENT, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, TEXT, fault } = require('dom/interface');
const { state } = require('dom/states');
const dom = require('native/dom');

function checkForDocument(document, node, replaced, where) {
  const types = (dom.type(node) === FRAGMENT ? dom.children(node) : [node]).map(dom.type);
  if (types.includes(TEXT)) throw fault(where, 'textInDocument');
  const staying = dom.childElements(document).filter((each) => each !== replaced).length;
  if (staying + types.filter((type) => type === ELEMENT).length > 1) throw fault(where, 'secondRoot');
}

// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
function check(parent, node, child, where, isReplacing = false) {
  const [parentType, type] = [dom.type(parent), dom.type(node)];
  if (parentType === TEXT || parentType === COMMENT || parentType === DOCTYPE) {
    throw fault(where, 'leaf', parent[Symbol.toStringTag]);
  }
  if (dom.encloses(node, parent)) throw fault(where, 'cycle');
  if (child !== null && dom.parent(child) !== parent) {
    throw fault(where, isReplacing ? 'notChildToReplace' : 'notChildToPrecede');
  }
  if (type === DOCUMENT || (type === DOCTYPE && parentType !== DOCUMENT))
    throw fault(where, 'misplaced', node.nodeName);
  if (parentType === DOCUMENT) checkForDocument(parent, node, isReplacing ? child : null, where);
}

const holdsFocus = (node) => state.focused !== null && dom.encloses(node, state.focused);

function beforeRemoving(node) {
  if (holdsFocus(node)) require('dom/focus').loseFocusToRemoval();
}

function insert(parent, node, child, where) {
  beforeRemoving(node);
  check(parent, node, child, where);
  dom.insert(parent, node, child);
  return node;
}

function replace(parent, child, node, where) {
  if (dom.parent(child) === parent) [node, child].forEach(beforeRemoving);
  check(parent, node, child, where, true);
  dom.replace(child, node);
}

function replaceAll(parent, node) {
  if (holdsFocus(parent)) dom.children(parent).forEach(beforeRemoving);
  dom.replaceAll(parent, node);
}

function remove(node) {
  beforeRemoving(node);
  dom.remove(node);
}

const setText = (parent, text) => replaceAll(parent, text === '' ? null : dom.createText(text));

// https://dom.spec.whatwg.org/#converting-nodes-into-a-node
function toNode(values, where) {
  const nodes = values.map((value) => (dom.isNode(value) ? value : dom.createText(`${value}`)));
  if (nodes.length === 1) return nodes[0];
  const fragment = dom.createFragment();
  for (const node of nodes) {
    beforeRemoving(node);
    check(fragment, node, null, where);
    dom.gather(fragment, node);
  }
  return fragment;
}

module.exports = { check, insert, remove, replace, replaceAll, setText, toNode };
