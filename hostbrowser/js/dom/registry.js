'use strict';
// customElements. https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api

const { Promise, refuse } = require('engine/runtime');
const { defineInterface } = require('engine/web-interface');
const { definitionOf, definitions, upgradeWithin } = require('dom/custom-elements');
const { fault, requireNode } = require('dom/interface');
const tasks = require('internal/tasks');
const dom = require('native/dom');

const CALLBACKS = ['connectedCallback', 'disconnectedCallback', 'attributeChangedCallback'];
const RESERVED = /^(annotation-xml|color-profile|font-face(-src|-uri|-format|-name)?|missing-glyph)$/;
const DEFINE = 'CustomElementRegistry.define';

// What whenDefined has promised, by name.
const awaited = new Map();

const isValidName = (name) => /^[a-z][^\t\n\f\r \0/>A-Z]*$/.test(name) && name.includes('-') && !RESERVED.test(name);

function read(name, Class) {
  const callbacks = Object.fromEntries(CALLBACKS.map((each) => [each, Class.prototype[each]]));
  if (Object.values(callbacks).some((each) => each !== undefined && typeof each !== 'function'))
    refuse('a custom element with a callback that is no function');
  const observed = callbacks.attributeChangedCallback ? (Class.observedAttributes ?? []) : [];
  if (typeof observed !== 'object') refuse('observedAttributes that is not a list');
  if (Class.formAssociated) refuse('a form-associated custom element');
  return { name, Class, callbacks, observed: Array.from(observed, String), origin: tasks.here(), upgrading: [] };
}

class CustomElementRegistry {
  constructor() {
    refuse('a second CustomElementRegistry');
  }

  define(givenName, Class, options = undefined) {
    const name = `${givenName}`;
    if (typeof Class !== 'function' || Class.prototype === undefined) refuse('a custom element that is no class');
    if (!isValidName(name)) throw fault(DEFINE, 'customName', name);
    if (definitions.has(name)) throw fault(DEFINE, 'nameInUse', name);
    if (definitionOf(Class)) throw fault(DEFINE, 'classInUse', `'${name}' and '${definitionOf(Class).name}'`);
    if (options?.extends !== undefined) refuse('a custom element that extends a built-in one');
    definitions.set(name, read(name, Class));
    dom.watchCustomElements();
    awaited.get(name)?.resolve(Class);
    upgradeWithin(dom.document());
  }

  get(name) {
    return definitions.get(`${name}`)?.Class;
  }

  getName(Class) {
    return definitionOf(Class)?.name ?? null;
  }

  whenDefined(givenName) {
    const name = `${givenName}`;
    if (!isValidName(name)) return Promise.reject(fault('CustomElementRegistry.whenDefined', 'customName', name));
    if (definitions.has(name)) return Promise.resolve(definitions.get(name).Class);
    if (!awaited.has(name)) {
      const entry = {};
      entry.promise = new Promise((resolve) => (entry.resolve = resolve));
      awaited.set(name, entry);
    }
    return awaited.get(name).promise;
  }

  upgrade(root) {
    upgradeWithin(requireNode(root, 'CustomElementRegistry.upgrade'));
  }
}

defineInterface(CustomElementRegistry);

module.exports = { CustomElementRegistry, customElements: Object.create(CustomElementRegistry.prototype) };
