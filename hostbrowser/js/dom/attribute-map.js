'use strict';
// An element's `attributes`. https://dom.spec.whatwg.org/#interface-namednodemap

const { defineFields, internalSlots } = require('engine/web-interface');
const { setAttribute } = require('dom/attributes');
const { defineList, indexed } = require('dom/collections');
const { finish, illegalConstructor } = require('dom/interface');
const dom = require('native/dom');

const attributes = internalSlots('Attr');

class Attr {
  constructor() {
    throw illegalConstructor();
  }

  get value() {
    const { ownerElement, name } = attributes.of(this);
    return dom.attribute(ownerElement, name) ?? '';
  }

  set value(value) {
    const { ownerElement, name } = attributes.of(this);
    setAttribute(ownerElement, name, `${value}`);
  }

  get nodeValue() {
    return this.value;
  }
}

class NamedNodeMap {
  constructor() {
    throw illegalConstructor();
  }

  getNamedItem(name) {
    return [...this].find((each) => each.name === `${name}`.toLowerCase()) ?? null;
  }
}

defineFields(Attr, ['name', 'localName', 'nodeName', 'nodeType', 'ownerElement'], attributes.of);
finish(Attr);
dom.addUnmodelledMembers(Attr.prototype, 'Node');
defineList(NamedNodeMap);
finish(NamedNodeMap);

function create(ownerElement) {
  const known = new Map();
  const attributeCalled = (name) => {
    if (!known.has(name)) {
      known.set(name, Object.create(Attr.prototype));
      attributes.attach(known.get(name), { name, localName: name, nodeName: name, nodeType: 2, ownerElement });
    }
    return known.get(name);
  };
  const read = () => dom.attributeNames(ownerElement).map(attributeCalled);
  return indexed(NamedNodeMap, read, (items, name) => items.find((each) => each.name === name));
}

module.exports = { Attr, NamedNodeMap, create };
