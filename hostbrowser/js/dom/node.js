'use strict';
// https://dom.spec.whatwg.org/#interface-node

const { EventTarget } = require('engine/event-target');
const { refuse } = require('engine/runtime');
const { defineConstants, defineGetters, defineInspect, kUncloneable } = require('engine/web-interface');
const { COMMENT, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, TEXT } = require('dom/interface');
const { fault, finish, illegalConstructor, outwards, perObject, requireNode } = require('dom/interface');
const tree = require('dom/tree');
const dom = require('native/dom');

const NAMES = { [TEXT]: '#text', [COMMENT]: '#comment', [DOCUMENT]: '#document', [FRAGMENT]: '#document-fragment' };
const TYPES =
  'ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION';

const childNodesOf = perObject((node) => require('dom/collections').liveNodeList(() => dom.children(node)));
const hasData = (node) => dom.type(node) === TEXT || dom.type(node) === COMMENT;
const hasText = (node) => dom.type(node) !== DOCUMENT && dom.type(node) !== DOCTYPE;

function normalize(parent) {
  for (let node = dom.firstChild(parent), next; node !== null; node = next) {
    next = dom.next(node);
    if (dom.type(node) !== TEXT) normalize(node);
    else if (dom.data(node) === '') dom.remove(node);
    else {
      for (; next !== null && dom.type(next) === TEXT; next = dom.next(node)) {
        if (dom.data(next) !== '') dom.setData(node, dom.data(node) + dom.data(next));
        dom.remove(next);
      }
    }
  }
}

class Node extends EventTarget {
  constructor() {
    throw illegalConstructor(new.target.prototype[Symbol.toStringTag]);
  }

  get nodeName() {
    const type = dom.type(this);
    return (
      NAMES[type] ?? (type === ELEMENT && dom.namespace(this) === '' ? dom.data(this).toUpperCase() : dom.data(this))
    );
  }

  get parentElement() {
    const parent = dom.parent(this);
    return parent !== null && dom.type(parent) === ELEMENT ? parent : null;
  }

  get nodeValue() {
    return hasData(this) ? dom.data(this) : null;
  }

  set nodeValue(value) {
    if (hasData(this)) dom.setData(this, `${value ?? ''}`);
  }

  get textContent() {
    return hasText(this) ? dom.text(this) : null;
  }

  set textContent(value) {
    if (hasData(this)) dom.setData(this, `${value ?? ''}`);
    else if (hasText(this)) tree.setText(this, `${value ?? ''}`);
  }

  getRootNode(options = undefined) {
    return options?.composed ? outwards(this).pop() : dom.root(this);
  }

  hasChildNodes() {
    return dom.firstChild(this) !== null;
  }

  contains(other) {
    return other !== null && other !== undefined && dom.contains(this, requireNode(other, 'Node.contains'));
  }

  isSameNode(other) {
    return this === other;
  }

  normalize() {
    normalize(this);
  }

  cloneNode(deep = false) {
    if (dom.type(this) === DOCUMENT) refuse('a second document');
    if (dom.host(this) !== null) throw fault('Node.cloneNode', 'shadowCloned');
    const clone = dom.clone(this, deep);
    if (/<(input|textarea)\b/.test(dom.outerHTML(clone))) require('dom/form-state').copyFields(this, clone);
    if (dom.hasCustomElements()) require('dom/custom-elements').upgradeWithin(clone);
    return clone;
  }

  appendChild(node) {
    return tree.insert(this, requireNode(node, 'Node.appendChild'), null, 'Node.appendChild');
  }

  insertBefore(node, child) {
    const where = 'Node.insertBefore';
    requireNode(node, where);
    return tree.insert(this, node, child === null || child === undefined ? null : requireNode(child, where, 2), where);
  }

  replaceChild(node, child) {
    const where = 'Node.replaceChild';
    requireNode(node, where);
    tree.replace(this, requireNode(child, where, 2), node, where);
    return child;
  }

  removeChild(child) {
    if (dom.parent(requireNode(child, 'Node.removeChild')) !== this)
      throw fault('Node.removeChild', 'notChildToRemove');
    tree.remove(child);
    return child;
  }
}

defineGetters(Node, {
  nodeType: dom.type,
  isConnected: dom.isConnected,
  ownerDocument: (node) => (dom.type(node) === DOCUMENT ? null : dom.document()),
  parentNode: dom.parent,
  childNodes: childNodesOf,
  firstChild: dom.firstChild,
  lastChild: dom.lastChild,
  previousSibling: dom.previous,
  nextSibling: dom.next,
});

TYPES.split(' ').forEach((name, index) => defineConstants(Node, { [`${name}_NODE`]: index + 1 }));

finish(Node);
Node.prototype[kUncloneable] = true;
defineInspect(Node, function () {
  if (!dom.isNode(this)) return this[Symbol.toStringTag];
  return dom.type(this) === DOCUMENT || dom.type(this) === FRAGMENT ? NAMES[dom.type(this)] : dom.outerHTML(this);
});

module.exports = { Node };
