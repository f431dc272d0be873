'use strict';
// https://html.spec.whatwg.org/multipage/dom.html#the-document-object

const { refuse } = require('engine/runtime');
const { defineGetters } = require('engine/web-interface');
const { DOCTYPE, collapseSpaces, fault, finish, perObject, requireNode, tagOf } = require('dom/interface');
const { AdoptedSheets, ById, ElementSearches, ParentNode, Unscopables } = require('dom/mixins');
const { Node } = require('dom/node');
const tree = require('dom/tree');
const dom = require('native/dom');
const page = require('native/page');

const ELEMENT_NAME = /^(?:[a-z][^\t\n\f\r \0/>]*|[:_\x80-\uffff][\w.:\x80-\uffff-]*)$/i;
const COLLECTIONS = { forms: 'form', images: 'img', links: 'a[href], area[href]', scripts: 'script' };

const rootOf = (document) => dom.childElements(document)[0] ?? null;
const partOf = (document, tag) =>
  (rootOf(document) && dom.childElements(rootOf(document)).find((each) => tagOf(each) === tag)) ?? null;
const bodyOf = (document) => partOf(document, 'body') ?? partOf(document, 'frameset');

function createElement(name, namespace, where) {
  if (!ELEMENT_NAME.test(name)) throw fault(where, 'elementName', name);
  if (namespace === '' && dom.hasCustomElements()) return require('dom/custom-elements').create(name);
  return dom.createElement(name, namespace);
}

class Document extends Node {
  constructor() {
    return refuse('a second document');
  }

  get title() {
    return collapseSpaces(dom.byTag(this, 'title').map(dom.text)[0] ?? '');
  }

  set title(value) {
    const head = partOf(this, 'head');
    const title = dom.byTag(this, 'title')[0] ?? (head && tree.insert(head, dom.createElement('title', ''), null));
    if (title !== null) tree.setText(title, `${value}`);
  }

  get activeElement() {
    return require('dom/focus').activeElementOf(this) ?? bodyOf(this);
  }

  get location() {
    return globalThis.location;
  }

  set location(url) {
    globalThis.location.href = url;
  }

  hasFocus() {
    return true;
  }

  write(...texts) {
    page.write(texts.map((text) => `${text}`).join(''));
  }

  writeln(...texts) {
    page.write(`${texts.map((text) => `${text}`).join('')}\n`);
  }

  createElement(name) {
    return createElement(`${name}`.toLowerCase(), '', 'Document.createElement');
  }

  createElementNS(uri, name) {
    const [namespace] = Object.entries(require('dom/element').NAMESPACES).find((entry) => entry[1] === uri) ?? [];
    return createElement(`${name}`, namespace ?? refuse(`the namespace ${uri}`), 'Document.createElementNS');
  }

  createTextNode(data) {
    return dom.createText(`${data}`);
  }

  createComment(data) {
    return dom.createComment(`${data}`);
  }

  createDocumentFragment() {
    return dom.createFragment();
  }

  createEvent(kind) {
    return require('dom/ui-events').createEvent(`${kind}`);
  }

  createTreeWalker(root, whatToShow = 0xffffffff, filter = null) {
    return require('dom/tree-walker').create(requireNode(root, 'Document.createTreeWalker'), whatToShow, filter);
  }

  importNode(node, deep = false) {
    if (dom.host(requireNode(node, 'Document.importNode')) !== null)
      throw fault('Document.importNode', 'shadowImported');
    const clone = node.cloneNode(deep);
    dom.adopt(clone);
    if (dom.hasCustomElements()) require('dom/custom-elements').upgradeWithin(clone);
    return clone;
  }

  adoptNode(node) {
    if (dom.host(requireNode(node, 'Document.adoptNode')) !== null) throw fault('Document.adoptNode', 'shadowAdopted');
    tree.remove(node);
    dom.adopt(node);
    return node;
  }

  getElementsByName(name) {
    return require('dom/collections').liveNodeList(() =>
      dom.select(this, '[name]').filter((each) => dom.attribute(each, 'name') === `${name}`),
    );
  }
}

defineGetters(Document, {
  documentElement: rootOf,
  head: (document) => partOf(document, 'head'),
  body: bodyOf,
  doctype: (document) => dom.children(document).find((each) => dom.type(each) === DOCTYPE) ?? null,
  readyState: () => dom.readyState(),
  currentScript: () => dom.currentScript(),
  defaultView: () => globalThis,
  URL: () => globalThis.location.href,
  hidden: () => false,
  visibilityState: () => 'visible',
  characterSet: () => page.characterSet(),
});

for (const [name, selector] of Object.entries(COLLECTIONS)) {
  const collectionOf = perObject((document) =>
    require('dom/collections').htmlCollection(() => dom.select(document, selector)),
  );
  defineGetters(Document, { [name]: collectionOf });
}

class HTMLDocument extends Document {}

finish(Document, ParentNode, ById, ElementSearches, AdoptedSheets, Unscopables);
finish(HTMLDocument);

// The document has its forms and images as properties, by name.
function namedElement(key) {
  if (typeof key !== 'string') return undefined;
  return dom.select(dom.document(), 'form[name], img[name]').find((each) => dom.attribute(each, 'name') === key);
}

Object.setPrototypeOf(
  HTMLDocument.prototype,
  new Proxy(Object.create(Document.prototype), {
    get: (target, key, receiver) => (key in target ? Reflect.get(target, key, receiver) : namedElement(key)),
    has: (target, key) => key in target || namedElement(key) !== undefined,
  }),
);

module.exports = {
  Document,
  HTMLDocument,
  get document() {
    return dom.document();
  },
};
