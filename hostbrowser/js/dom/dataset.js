'use strict';
// https://html.spec.whatwg.org/multipage/dom.html#domstringmap

const { defineInterface } = require('engine/web-interface');
const { illegalConstructor } = require('dom/interface');
const dom = require('native/dom');

class DOMStringMap {
  constructor() {
    throw illegalConstructor();
  }
}

defineInterface(DOMStringMap, (map) => ({ ...map }));

const toAttribute = (key) => `data-${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
const toKey = (name) => name.slice('data-'.length).replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

function create(element) {
  const read = (key) =>
    typeof key === 'string' && !/-[a-z]/.test(key) ? dom.attribute(element, toAttribute(key)) : null;
  return new Proxy(Object.create(DOMStringMap.prototype), {
    get: (target, key) => read(key) ?? target[key],
    has: (target, key) => read(key) !== null || key in target,
    ownKeys: () =>
      dom
        .attributeNames(element)
        .filter((name) => name.startsWith('data-'))
        .map(toKey),
    getOwnPropertyDescriptor: (_, key) =>
      read(key) === null ? undefined : { value: read(key), writable: true, enumerable: true, configurable: true },
    set(target, key, value) {
      if (typeof key !== 'string') return Reflect.set(target, key, value);
      if (/-[a-z]/.test(key)) throw require('dom/errors').fault('DOMStringMap.set', 'propertyName', key);
      dom.setAttribute(element, toAttribute(key), `${value}`);
      return true;
    },
    deleteProperty(_, key) {
      if (read(key) !== null) dom.removeAttribute(element, toAttribute(key));
      return true;
    },
  });
}

module.exports = { DOMStringMap, create };
