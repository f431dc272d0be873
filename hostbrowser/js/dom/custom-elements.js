'use strict';
// The life of an autonomous custom element. https://html.spec.whatwg.org/multipage/custom-elements.html

const { refuse } = require('engine/runtime');
const { fault, illegalConstructor } = require('dom/interface');
const { dropReactions, enqueue, enqueueLate, withReactions } = require('dom/reactions');
const tasks = require('internal/tasks');
const dom = require('native/dom');

// A definition is { name, Class, callbacks, observed, origin, upgrading }, by name.
const definitions = new Map();
// An element's definition once it is custom, and null while its constructor runs or after that has failed.
const states = new WeakMap();

const definitionOf = (Class) => [...definitions.values()].find((each) => each.Class === Class);
const isDefined = (element) => definitions.has(dom.data(element));
const disablesShadow = (element) => definitions.get(dom.data(element))?.Class.disabledFeatures?.includes?.('shadow');
const call = ({ name, origin }, what, body) => tasks.callback(`${what} of <${name}>`, origin, body);

function enqueueCallback(element, definition, name, ...args) {
  const callback = definition?.callbacks[name];
  if (callback !== undefined)
    enqueue(element, () => call(definition, name, () => Reflect.apply(callback, element, args)));
}

function enqueueAttribute(element, definition, name, oldValue) {
  if (definition?.observed.includes(name))
    enqueueCallback(
      element,
      definition,
      'attributeChangedCallback',
      name,
      oldValue,
      dom.attribute(element, name),
      null,
    );
}

// What HTMLElement's constructor does. https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
function construct(Class) {
  const definition = definitionOf(Class);
  if (definition === undefined) throw illegalConstructor(Class.prototype[Symbol.toStringTag]);
  const { name, upgrading } = definition;
  const element = upgrading.length > 0 ? upgrading.at(-1) : dom.createElement(name, '');
  if (element === null) refuse(`constructing <${name}> within its own upgrade`);
  if (upgrading.length > 0) upgrading[upgrading.length - 1] = null;
  else states.set(element, definition);
  return Object.setPrototypeOf(element, Class.prototype);
}

function constructOn(element, definition) {
  states.set(element, null);
  call(definition, 'constructor', () => {
    definition.upgrading.push(element);
    try {
      if (new definition.Class() !== element) refuse('a custom element whose constructor returns another object');
      states.set(element, definition);
    } finally {
      definition.upgrading.pop();
      if (states.get(element) === null) dropReactions(element);
    }
  });
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
function upgrade(element, definition) {
  if (states.has(element)) return;
  for (const name of dom.attributeNames(element)) enqueueAttribute(element, definition, name, null);
  if (dom.isConnected(element)) enqueueCallback(element, definition, 'connectedCallback');
  constructOn(element, definition);
}

function tryToUpgrade(element) {
  const definition = definitions.get(dom.data(element));
  if (definition !== undefined && !states.has(element)) enqueue(element, () => upgrade(element, definition));
}

function upgradeWithin(root) {
  if (!dom.isInert(root)) withReactions(() => dom.customElementsIn(root).forEach(tryToUpgrade));
}

// For markup that the next change inserts. Firefox's innerHTML first removes the old children.
function upgradeParsed(context, fragment, isInner) {
  if (dom.isInert(dom.content(context))) return;
  const elements = dom.customElementsIn(fragment);
  if (dom.quirks.upgradesMarkupFirst || !isInner) elements.forEach(tryToUpgrade);
  else enqueueLate(() => elements.forEach(tryToUpgrade));
}

function faultOfNew(element) {
  if (dom.attributeNames(element).length > 0) return 'hasAttributes';
  return dom.firstChild(element) === null ? undefined : 'hasChildren';
}

function constructParsed(element) {
  const definition = definitions.get(dom.data(element));
  constructOn(element, definition);
  if (states.get(element) === null || faultOfNew(element))
    refuse(`parsing <${definition.name}>, whose constructor throws or adds attributes or children`);
}

// https://dom.spec.whatwg.org/#concept-create-element
function create(name) {
  const definition = definitions.get(name);
  if (definition === undefined) return dom.createElement(name, '');
  let made;
  call(definition, 'constructor', () => {
    const element = new definition.Class();
    if (states.get(element) !== definition || dom.parent(element) !== null)
      refuse('a custom element whose constructor returns another object, or inserts its own');
    if (faultOfNew(element)) throw fault('Document.createElement', faultOfNew(element));
    made = element;
  });
  if (made !== undefined) return made;
  const failed = dom.createElement(name, '');
  states.set(failed, null);
  return Object.setPrototypeOf(failed, require('dom/html-elements').globalCalled('HTMLUnknownElement').prototype);
}

function childrenChanged(removed, added) {
  for (const element of removed) enqueueCallback(element, states.get(element), 'disconnectedCallback');
  for (const element of added) {
    if (states.has(element)) enqueueCallback(element, states.get(element), 'connectedCallback');
    else tryToUpgrade(element);
  }
}

const attributeChanged = (element, name, oldValue) => enqueueAttribute(element, states.get(element), name, oldValue);

module.exports = {
  attributeChanged,
  childrenChanged,
  construct,
  constructParsed,
  create,
  definitionOf,
  definitions,
  disablesShadow,
  isDefined,
  upgradeParsed,
  upgradeWithin,
};
