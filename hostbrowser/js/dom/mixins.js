'use strict';
// The members that several kinds of node share. https://dom.spec.whatwg.org/#interface-parentnode

const { DOCUMENT, ELEMENT, FRAGMENT, fault, perObject, splitOnSpaces } = require('dom/interface');
const tree = require('dom/tree');
const dom = require('native/dom');

const collections = () => require('dom/collections');
const childrenOf = perObject((node) => collections().htmlCollection(() => dom.childElements(node)));

function where(node, member) {
  return `${{ [ELEMENT]: 'Element', [DOCUMENT]: 'Document', [FRAGMENT]: 'DocumentFragment' }[dom.type(node)] ?? 'CharacterData'}.${member}`;
}

// Runs dom.select or dom.closest.
function search(find, node, member, selector, onlyFirst = false) {
  const text = `${selector}`;
  const found = find(node, text, onlyFirst);
  if (found === undefined) throw fault(where(node, member), 'selector', text);
  return found;
}

function skip(node, step, isSkipped) {
  let found = node;
  while (found !== null && isSkipped(found)) found = step(found);
  return found;
}

const isNoElement = (node) => dom.type(node) !== ELEMENT;

const ParentNode = {
  get children() {
    return childrenOf(this);
  },
  get childElementCount() {
    return dom.childElements(this).length;
  },
  get firstElementChild() {
    return skip(dom.firstChild(this), dom.next, isNoElement);
  },
  get lastElementChild() {
    return skip(dom.lastChild(this), dom.previous, isNoElement);
  },
  append(...nodes) {
    const name = where(this, 'append');
    tree.insert(this, tree.toNode(nodes, name), null, name);
  },
  prepend(...nodes) {
    const name = where(this, 'prepend');
    tree.insert(this, tree.toNode(nodes, name), dom.firstChild(this), name);
  },
  replaceChildren(...nodes) {
    const name = where(this, 'replaceChildren');
    const node = tree.toNode(nodes, name);
    tree.check(this, node, null, name);
    tree.replaceAll(this, node);
  },
  querySelector(selector) {
    return search(dom.select, this, 'querySelector', selector, true)[0] ?? null;
  },
  querySelectorAll(selector) {
    return collections().staticNodeList(search(dom.select, this, 'querySelectorAll', selector));
  },
};

const ChildNode = {
  before(...nodes) {
    const [parent, name] = [dom.parent(this), where(this, 'before')];
    if (parent === null) return;
    const previous = skip(dom.previous(this), dom.previous, (each) => nodes.includes(each));
    tree.insert(
      parent,
      tree.toNode(nodes, name),
      previous === null ? dom.firstChild(parent) : dom.next(previous),
      name,
    );
  },
  after(...nodes) {
    const [parent, name] = [dom.parent(this), where(this, 'after')];
    const next = skip(dom.next(this), dom.next, (each) => nodes.includes(each));
    if (parent !== null) tree.insert(parent, tree.toNode(nodes, name), next, name);
  },
  replaceWith(...nodes) {
    const [parent, name] = [dom.parent(this), where(this, 'replaceWith')];
    if (parent === null) return;
    const next = skip(dom.next(this), dom.next, (each) => nodes.includes(each));
    const node = tree.toNode(nodes, name);
    if (dom.parent(this) === parent) tree.replace(parent, this, node, name);
    else tree.insert(parent, node, next, name);
  },
  remove() {
    tree.remove(this);
  },
};

const ElementSiblings = {
  get previousElementSibling() {
    return skip(dom.previous(this), dom.previous, isNoElement);
  },
  get nextElementSibling() {
    return skip(dom.next(this), dom.next, isNoElement);
  },
};

const ElementSearches = {
  getElementsByTagName(name) {
    return collections().htmlCollection(() => dom.byTag(this, `${name}`));
  },
  getElementsByClassName(names) {
    const wanted = splitOnSpaces(`${names}`);
    const hasAll = (element) => {
      const classes = splitOnSpaces(dom.attribute(element, 'class') ?? '');
      return wanted.length > 0 && wanted.every((name) => classes.includes(name));
    };
    return collections().htmlCollection(() => dom.select(this, '[class]').filter(hasAll));
  },
};

const ById = {
  getElementById(id) {
    return dom.byId(this, `${id}`);
  },
};

const Slottable = {
  get assignedSlot() {
    const slot = dom.assignedSlot(this);
    return slot === null || dom.isClosed(slot) ? null : slot;
  },
};

const AdoptedSheets = {
  get adoptedStyleSheets() {
    return require('dom/style-sheets').adoptedBy(this);
  },
  set adoptedStyleSheets(sheets) {
    require('dom/style-sheets').adopt(this, sheets);
  },
};

// An inline handler that calls remove() or append() means the page's own function.
const Unscopables = {
  [Symbol.unscopables]: {
    __proto__: null,
    after: true,
    append: true,
    before: true,
    prepend: true,
    remove: true,
    replaceChildren: true,
    replaceWith: true,
    slot: true,
  },
};

module.exports = {
  AdoptedSheets,
  ById,
  ChildNode,
  ElementSearches,
  ElementSiblings,
  ParentNode,
  Slottable,
  Unscopables,
  search,
};
