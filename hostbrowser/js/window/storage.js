'use strict';
// localStorage and sessionStorage, which start empty. https://html.spec.whatwg.org/multipage/webstorage.html

const { refuse } = require('engine/runtime');
const { defineInspect, describe, internalSlots } = require('engine/web-interface');
const work = require('native/work');
const { singletonInterface } = require('window/singleton');

const areas = internalSlots('Storage');

// Browsers keep the keys in hash tables, so their order is not the order of insertion.
const keysOf = (items) => (items.size > 1 ? refuse('the order of the keys in a storage area') : [...items.keys()]);

function store(items, key, value) {
  work.charge('store');
  items.set(key, `${value}`);
  work.charge('storeByte', items.get(key).length);
  return true;
}

const Storage = singletonInterface('Storage', 'localStorage', {
  get length() {
    return areas.of(this).size;
  },
  key(index) {
    const items = areas.of(this);
    return index >>> 0 < items.size ? keysOf(items)[0] : null;
  },
  getItem(key) {
    return areas.of(this).get(`${key}`) ?? null;
  },
  setItem(key, value) {
    store(areas.of(this), `${key}`, value);
  },
  removeItem(key) {
    areas.of(this).delete(`${key}`);
  },
  clear() {
    areas.of(this).clear();
  },
});
defineInspect(Storage, function (depth, options) {
  return describe(this, Object.fromEntries(areas.of(this)), options);
});

function createStorage() {
  const items = new Map();
  const target = Object.create(Storage.prototype);
  const isItem = (key) => items.has(key) && !(key in target);
  const storage = new Proxy(target, {
    get: (_, key) => (isItem(key) ? items.get(key) : target[key]),
    has: (_, key) => items.has(key) || key in target,
    set: (_, key, value) => (typeof key === 'symbol' ? Reflect.set(target, key, value) : store(items, key, value)),
    deleteProperty: (_, key) => items.delete(key) || true,
    ownKeys: () => keysOf(items),
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
  areas.attach(storage, items);
  areas.attach(target, items);
  return storage;
}

module.exports = { Storage, localStorage: createStorage(), sessionStorage: createStorage() };
