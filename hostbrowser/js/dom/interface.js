'use strict';
// What the DOM's interfaces have in common.

const { defineInterface } = require('engine/web-interface');
const { checkCalls } = require('internal/bindings');
const dom = require('native/dom');

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const DOCTYPE = 10;
const FRAGMENT = 11;

const fault = (...args) => require('dom/errors').fault(...args);
const illegalConstructor = (name) => require('host/errors').illegalConstructor(name);

// Adds the mixins' members. The real interface's other members become event handlers, or refuse by name.
function finish(Class, ...mixins) {
  const { prototype } = Class;
  defineInterface(Class);
  for (const mixin of mixins) Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(mixin));
  checkCalls(Class);
  const handlerTypes = dom.addUnmodelledMembers(prototype, Class.name);
  for (const type of handlerTypes) require('engine/event-handlers').defineEventHandler(prototype, type);
  return Class;
}

// Turns create(object) into a function that gives the same value for the same object.
function perObject(create) {
  const values = new WeakMap();
  return (object) => {
    if (!values.has(object)) values.set(object, create(object));
    return values.get(object);
  };
}

function requireNode(value, where, position = 1) {
  if (!dom.isNode(value)) throw require('host/errors').wrongType(where.split('.'), position, 'Node', value);
  return value;
}

// The name of an HTML element, and else ''.
const tagOf = (node) =>
  node !== null && dom.type(node) === ELEMENT && dom.namespace(node) === '' ? dom.data(node) : '';
const hasAttribute = (element, name) => dom.attribute(element, name) !== null;
const splitOnSpaces = (text) => text.split(/[\t\n\f\r ]+/).filter(Boolean);
const collapseSpaces = (text) => splitOnSpaces(text).join(' ');

// The node, then its ancestors.
function lineage(node) {
  const nodes = [];
  for (let each = node; each !== null; each = dom.parent(each)) nodes.push(each);
  return nodes;
}

// The node, then all that an event may bubble through: its slot if it has one, and the hosts of shadow roots.
function outwards(node) {
  const nodes = [];
  for (let each = node; each !== null; each = dom.outerParent(each)) nodes.push(each);
  return nodes;
}

// The node, then its ancestors as they are rendered.
const flatLineage = (node) => outwards(node).filter((each) => dom.host(each) === null);

// The host of the shadow tree that a node is in, or null.
const hostOf = (node) => dom.host(dom.root(node));
const withHosts = (node) => (node === null ? [] : [node, ...withHosts(hostOf(node))]);
const delegatesFocus = (node) => dom.shadowRoot(node) !== null && dom.delegatesFocus(dom.shadowRoot(node));

// What stands for a node in the tree of another. https://dom.spec.whatwg.org/#retarget
function retarget(node, against) {
  const host = hostOf(node);
  return host === null || dom.encloses(dom.root(node), against) ? node : retarget(host, against);
}

module.exports = {
  COMMENT,
  DOCTYPE,
  DOCUMENT,
  ELEMENT,
  FRAGMENT,
  TEXT,
  collapseSpaces,
  delegatesFocus,
  fault,
  finish,
  flatLineage,
  hasAttribute,
  hostOf,
  illegalConstructor,
  lineage,
  outwards,
  perObject,
  requireNode,
  retarget,
  splitOnSpaces,
  tagOf,
  withHosts,
};
