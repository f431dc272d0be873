'use strict';
// An element's inline style. https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface

const { refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const css = require('dom/css');
const { finish, illegalConstructor } = require('dom/interface');
const dom = require('native/dom');

const SHORTHAND = /^(margin|padding|background|border(-[a-z]+)?|font|transition|animation|flex|overflow|outline)$/;

const elements = internalSlots('CSSStyleDeclaration');

const nameOf = (name) => (`${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase());
const isPartOf = (part, whole) => SHORTHAND.test(whole) && part.startsWith(`${whole}-`) && !part.endsWith('-radius');

function valueOf(element, name) {
  const { value = '', isGuess } = css.declarationsOf(element).get(name) ?? {};
  if (isGuess) dom.doubtStyle(element);
  return value;
}

function read(element, name) {
  for (const other of css.declarationsOf(element).keys()) {
    if (isPartOf(name, other) || isPartOf(other, name)) refuse(`reading the style ${name} where ${other} is set`);
  }
  return valueOf(element, name);
}

function write(element, name, given, priority = '') {
  if (!css.isProperty(name)) return;
  const text = given === null ? '' : `${given}`;
  const declaration = text === '' ? undefined : css.declare(name, text, priority);
  if (text !== '' && declaration === undefined) return;
  // These decide what can be clicked or focused, so the guess shows without being read.
  if (declaration?.isGuess && /^(display|visibility|pointer-events)$/.test(name)) dom.doubtStyle(element);
  const before = css.declarationsOf(element);
  const after = new Map([...before].filter(([other]) => !isPartOf(other, name)));
  if (text === '') after.delete(name);
  else after.set(name, declaration);
  if (css.serialise(after) !== css.serialise(before)) css.setDeclarations(element, after);
}

class CSSStyleDeclaration {
  constructor() {
    throw illegalConstructor();
  }

  get cssText() {
    const declarations = css.declarationsOf(elements.of(this));
    if (css.isGuessed(declarations)) dom.doubtStyle(elements.of(this));
    return css.serialise(declarations);
  }

  set cssText(text) {
    css.setDeclarations(elements.of(this), css.parse(`${text ?? ''}`));
  }

  getPropertyValue(name) {
    return read(elements.of(this), nameOf(name));
  }

  getPropertyPriority(name) {
    return css.declarationsOf(elements.of(this)).get(nameOf(name))?.priority ?? '';
  }

  setProperty(name, value, priority = '') {
    write(elements.of(this), nameOf(name), value, `${priority ?? ''}`.toLowerCase());
  }

  removeProperty(name) {
    const old = valueOf(elements.of(this), nameOf(name));
    write(elements.of(this), nameOf(name), '');
    return old;
  }
}

defineInterface(CSSStyleDeclaration, ({ cssText }) => ({ cssText }));
finish(CSSStyleDeclaration);

// The CSS name for a key such as `backgroundColor`, or undefined.
function propertyOf(key) {
  if (typeof key !== 'string' || key.startsWith('--')) return undefined;
  const name = key === 'cssFloat' ? 'float' : key.replace(/[A-Z]|^w(?=ebkit)/g, (letter) => `-${letter.toLowerCase()}`);
  return css.isProperty(name) ? name : undefined;
}

function create(element) {
  const style = new Proxy(Object.create(CSSStyleDeclaration.prototype), {
    get: (target, key, receiver) =>
      propertyOf(key) ? read(element, propertyOf(key)) : Reflect.get(target, key, receiver),
    has: (target, key) => propertyOf(key) !== undefined || key in target,
    ownKeys: () => refuse('listing the properties of a style'),
    set(target, key, value, receiver) {
      const name = propertyOf(key);
      if (name === undefined) return Reflect.set(target, key, value, receiver);
      write(element, name, value);
      return true;
    },
  });
  elements.attach(style, element);
  return style;
}

// Without layout, a computed style serves only to force a reflow.
function getComputedStyle(element) {
  if (!dom.isNode(element))
    throw require('host/errors').wrongType(['Window', 'getComputedStyle'], 1, 'Element', element);
  const { unknown } = require('dom/layout');
  const getPropertyValue = () => unknown('getPropertyValue');
  return new Proxy(
    {},
    {
      get: (_, key) => (key === 'getPropertyValue' ? getPropertyValue : unknown(String(key), 'getComputedStyle')),
      has: () => refuse('getComputedStyle'),
      ownKeys: () => refuse('getComputedStyle'),
    },
  );
}

module.exports = { CSSStyleDeclaration, create, getComputedStyle };
