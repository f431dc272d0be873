'use strict';
// Makes the object for a node of the tree.

const { Listeners, targets } = require('engine/event-listeners');
const { COMMENT, DOCTYPE, DOCUMENT, ELEMENT, TEXT } = require('dom/interface');

function interfaceOf(type, name, namespace) {
  if (type === ELEMENT) return require('dom/html-elements').interfaceOfElement(name, namespace);
  if (type === DOCUMENT) return require('dom/document').HTMLDocument;
  if (name === '#shadow-root') return require('dom/shadow-root').ShadowRoot;
  const { Comment, DocumentFragment, DocumentType, Text } = require('dom/small-nodes');
  return { [TEXT]: Text, [COMMENT]: Comment, [DOCTYPE]: DocumentType }[type] ?? DocumentFragment;
}

const route = (target, event) => require('dom/routes').route(target, event);

function create(type, name, namespace) {
  const wrapper = Object.create(interfaceOf(type, name, namespace).prototype);
  const listeners = new Listeners(wrapper);
  listeners.route = route;
  targets.attach(wrapper, listeners);
  if (name === 'form') require('dom/form-controls').withNamedControls(wrapper);
  return wrapper;
}

module.exports = { create };
