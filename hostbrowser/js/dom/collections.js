'use strict';
// NodeList and HTMLCollection. https://dom.spec.whatwg.org/#old-style-collections

const { defineInspect, defineInterface, internalSlots } = require('engine/web-interface');
const { illegalConstructor } = require('dom/interface');
const dom = require('native/dom');

const readers = internalSlots('NodeList');
const itemsOf = (list) => readers.of(list)();

const isIndex = (key) => typeof key === 'string' && `${key >>> 0}` === key;
const isCalled = (element, name) =>
  name !== '' && (dom.attribute(element, 'id') === name || dom.attribute(element, 'name') === name);
const named = (elements, name) => elements.find((each) => isCalled(each, name));

// An object whose indexes, and perhaps names, are looked up at each use.
function indexed(Class, read, findNamed = undefined, setItem = undefined) {
  const find = (target, key) => {
    if (isIndex(key)) return read()[key];
    return typeof key === 'string' && !(key in target) ? findNamed?.(read(), key) : undefined;
  };
  const list = new Proxy(Object.create(Class.prototype), {
    get: (target, key, receiver) => find(target, key) ?? Reflect.get(target, key, receiver),
    has: (target, key) => find(target, key) !== undefined || key in target,
    ownKeys: (target) => [...Object.keys(read()), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor(target, key) {
      const value = find(target, key);
      if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
      return { value, enumerable: isIndex(key), configurable: true };
    },
    set(target, key, value, receiver) {
      if (!isIndex(key)) return Reflect.set(target, key, value, receiver);
      setItem?.(Number(key), value);
      return setItem !== undefined;
    },
  });
  readers.attach(list, read);
  return list;
}

// Gives a list's class its length, its item() and the methods that it borrows from arrays.
function defineList(Class, borrowed = []) {
  const members = {
    get length() {
      return itemsOf(this).length;
    },
    item(index) {
      return itemsOf(this)[index >>> 0] ?? null;
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  for (const name of [...borrowed, Symbol.iterator]) Class.prototype[name] = Array.prototype[name];
  defineInterface(Class);
  defineInspect(Class, function (depth, options) {
    return `${Class.name}(${this.length}) ${require('engine/inspect').inspect([...this], options)}`;
  });
}

const ITERATION = ['entries', 'forEach', 'keys', 'values'];

class NodeList {
  constructor() {
    throw illegalConstructor();
  }
}

class HTMLCollection {
  constructor() {
    throw illegalConstructor();
  }

  namedItem(name) {
    return named(itemsOf(this), `${name}`) ?? null;
  }
}

defineList(NodeList, ITERATION);
defineList(HTMLCollection);

// for...in over a list shows its members, in each browser's own order.
const MEMBER_ORDERS = {
  chromium: 'entries keys values forEach length item namedItem',
  firefox: 'item namedItem keys values entries forEach length',
};
for (const name of MEMBER_ORDERS[require('native/profile').name].split(' ')) {
  for (const { prototype } of [NodeList, HTMLCollection]) {
    const member = Object.getOwnPropertyDescriptor(prototype, name);
    if (member !== undefined && delete prototype[name]) Object.defineProperty(prototype, name, member);
  }
}

// Reads again only after the tree has changed.
function live(read) {
  let version, items;
  return () => {
    if (version !== dom.version()) [version, items] = [dom.version(), read()];
    return items;
  };
}

function staticNodeList(nodes) {
  const list = Object.assign(Object.create(NodeList.prototype), nodes);
  readers.attach(list, () => nodes);
  return list;
}

const liveNodeList = (read) => indexed(NodeList, live(read));
const htmlCollection = (read) => indexed(HTMLCollection, live(read), named);

// The control with an index or a name, or the list of those that share the name, whose value is the checked one's.
function findControl(controls, key) {
  if (isIndex(key)) return controls[key];
  const found = controls.filter((each) => isCalled(each, key));
  if (found.length < 2) return found[0];
  return Object.defineProperty(staticNodeList(found), 'value', {
    get: () => found.find((each) => each.checked)?.value ?? '',
    set(value) {
      for (const each of found) if (each.value === `${value}`) each.checked = true;
    },
  });
}

const controlCollection = (read) => indexed(HTMLCollection, live(read), findControl);

module.exports = {
  controlCollection,
  findControl,
  HTMLCollection,
  ITERATION,
  NodeList,
  defineList,
  htmlCollection,
  indexed,
  live,
  liveNodeList,
  named,
  staticNodeList,
};
