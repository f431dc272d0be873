'use strict';
// Attributes, and the properties that reflect them.
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect

const { hasAttribute } = require('dom/interface');
const dom = require('native/dom');

// A null value removes the attribute.
function setAttribute(element, name, value) {
  if (value === null) dom.removeAttribute(element, name);
  else dom.setAttribute(element, name, value);
  if (name.startsWith('on')) require('dom/handlers').attributeChanged(element, name);
}

function integerOf(element, name, fallback) {
  const value = parseInt(dom.attribute(element, name), 10);
  return Number.isNaN(value) ? fallback : value;
}

function urlOf(element, name) {
  const value = dom.attribute(element, name);
  if (value === null) return '';
  const [{ URL }, base] = [require('engine/url/url'), globalThis.location.href];
  return URL.canParse(value, base) ? new URL(value, base).href : value;
}

const asText = (value) => `${value}`;

// By the sign before a property's name: how it is read, and what is written.
const KINDS = {
  '': [(element, name) => dom.attribute(element, name) ?? '', asText],
  '?': [hasAttribute, (value) => (value ? '' : null)],
  '#': [integerOf, (value) => `${value | 0}`],
  '@': [urlOf, asText],
  '~': [dom.attribute, (value) => (value === null || value === undefined ? null : `${value}`)],
};

// Makes a mixin from a list such as 'title ?hidden #rows=2 @href ~role htmlFor:for'. The signs stand for a boolean, an
// integer with its default, a URL and a text that may be null; a colon names an attribute that is called otherwise.
function reflecting(list) {
  const mixin = {};
  for (const entry of list.split(' ').filter(Boolean)) {
    const sign = entry[0] in KINDS ? entry[0] : '';
    const [names, fallback = 0] = entry.slice(sign.length).split('=');
    const [property, name = property.toLowerCase()] = names.split(':');
    const [read, write] = KINDS[sign];
    Object.defineProperty(mixin, property, {
      configurable: true,
      enumerable: true,
      get() {
        return read(this, name, Number(fallback));
      },
      set(value) {
        setAttribute(this, name, write(value));
      },
    });
  }
  return mixin;
}

module.exports = { integerOf, reflecting, setAttribute };
