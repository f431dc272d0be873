'use strict';
// https://dom.spec.whatwg.org/#interface-element

const { defineGetters } = require('engine/web-interface');
const { reflecting, setAttribute } = require('dom/attributes');
const { DOCUMENT, ELEMENT, fault, finish, hasAttribute, perObject, requireNode, tagOf } = require('dom/interface');
const {
  ChildNode,
  ElementSearches,
  ElementSiblings,
  ParentNode,
  Slottable,
  Unscopables,
  search,
} = require('dom/mixins');
const { Node } = require('dom/node');
const tree = require('dom/tree');
const dom = require('native/dom');

const NAMESPACES = {
  '': 'http://www.w3.org/1999/xhtml',
  svg: 'http://www.w3.org/2000/svg',
  math: 'http://www.w3.org/1998/Math/MathML',
};

const classListOf = perObject((element) => require('dom/token-list').create(element, 'class'));
const attributesOf = perObject((element) => require('dom/attribute-map').create(element));
const layout = () => require('dom/layout');
const nameFor = (element, name) => (dom.namespace(element) === '' ? `${name}`.toLowerCase() : `${name}`);

function validNameFor(element, name, where) {
  if (!/^[^\t\n\f\r \0/=>]+$/.test(name)) throw fault(where, 'attributeName', name);
  return nameFor(element, name);
}

// The parent and the child before which a position is.
function placeOf(element, position, where) {
  switch (`${position}`.toLowerCase()) {
    case 'beforebegin':
      return [dom.parent(element), element];
    case 'afterbegin':
      return [element, dom.firstChild(element)];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [dom.parent(element), dom.next(element)];
    default:
      throw fault(where, 'position', position);
  }
}

function insertAdjacent(element, position, node, where) {
  const [parent, child] = placeOf(element, position, where);
  return parent === null ? null : tree.insert(parent, node, child, where);
}

function parseFor(parent, markup, where) {
  if (parent === null || dom.type(parent) === DOCUMENT) throw fault(where, 'noParent');
  return dom.parse(
    dom.type(parent) === ELEMENT && tagOf(parent) !== 'html' ? parent : dom.createElement('body', ''),
    markup,
  );
}

class Element extends Node {
  get classList() {
    return classListOf(this);
  }

  set classList(value) {
    setAttribute(this, 'class', `${value}`);
  }

  get innerHTML() {
    return dom.innerHTML(this);
  }

  set innerHTML(markup) {
    tree.replaceAll(dom.content(this), dom.parse(this, markup === null ? '' : `${markup}`, true));
  }

  get outerHTML() {
    return dom.outerHTML(this);
  }

  set outerHTML(markup) {
    const [parent, where] = [dom.parent(this), 'Element.outerHTML'];
    if (parent !== null) tree.replace(parent, this, parseFor(parent, markup === null ? '' : `${markup}`, where), where);
  }

  attachShadow(options) {
    return require('dom/shadow-root').attachShadow(this, options);
  }

  getBoundingClientRect() {
    return layout().unknown('getBoundingClientRect');
  }

  hasAttributes() {
    return dom.attributeNames(this).length > 0;
  }

  getAttributeNames() {
    return dom.attributeNames(this);
  }

  getAttribute(name) {
    return dom.attribute(this, nameFor(this, name));
  }

  hasAttribute(name) {
    return hasAttribute(this, nameFor(this, name));
  }

  setAttribute(name, value) {
    setAttribute(this, validNameFor(this, name, 'Element.setAttribute'), `${value}`);
  }

  removeAttribute(name) {
    setAttribute(this, nameFor(this, name), null);
  }

  toggleAttribute(name, force = undefined) {
    const valid = validNameFor(this, name, 'Element.toggleAttribute');
    const isWanted = force === undefined ? !hasAttribute(this, valid) : Boolean(force);
    if (isWanted !== hasAttribute(this, valid)) setAttribute(this, valid, isWanted ? '' : null);
    return isWanted;
  }

  matches(selector) {
    return search(dom.closest, this, 'matches', selector) === this;
  }

  closest(selector) {
    return search(dom.closest, this, 'closest', selector);
  }

  insertAdjacentElement(position, element) {
    const where = 'Element.insertAdjacentElement';
    return insertAdjacent(this, position, requireNode(element, where, 2), where);
  }

  insertAdjacentText(position, text) {
    insertAdjacent(this, position, dom.createText(`${text}`), 'Element.insertAdjacentText');
  }

  insertAdjacentHTML(position, markup) {
    const where = 'Element.insertAdjacentHTML';
    const [parent, child] = placeOf(this, position, where);
    const fragment = parseFor(parent, `${markup}`, where);
    tree.insert(parent, fragment, child, where);
  }
}

defineGetters(Element, {
  tagName: (element) => (dom.namespace(element) === '' ? dom.data(element).toUpperCase() : dom.data(element)),
  localName: dom.data,
  namespaceURI: (element) => NAMESPACES[dom.namespace(element)],
  shadowRoot(element) {
    const root = dom.shadowRoot(element);
    return root === null || dom.isClosed(root) ? null : root;
  },
  attributes: attributesOf,
  clientWidth: (element) => layout().size(element, 'clientWidth'),
  clientHeight: (element) => layout().size(element, 'clientHeight'),
  scrollWidth: () => layout().unknown('scrollWidth'),
  scrollHeight: () => layout().unknown('scrollHeight'),
});

const reflected = reflecting(
  'id className:class slot ~role ~ariaLabel:aria-label ~ariaHidden:aria-hidden ~ariaBusy:aria-busy',
);
finish(Element, ParentNode, ChildNode, ElementSiblings, ElementSearches, Slottable, Unscopables, reflected);

module.exports = { Element, NAMESPACES };
