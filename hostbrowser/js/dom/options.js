'use strict';
// A select's options. https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmloptionscollection

const { refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const { checkCalls } = require('internal/bindings');
const { HTMLCollection, indexed, live, named } = require('dom/collections');
const { optionsOf } = require('dom/form-state');
const { perObject, tagOf } = require('dom/interface');
const tree = require('dom/tree');
const dom = require('native/dom');

const selects = internalSlots('HTMLOptionsCollection');

function setLength(select, length) {
  const options = optionsOf(select);
  if (length > options.length) refuse('padding a <select> with empty options');
  options.slice(length).forEach(tree.remove);
}

function setOption(select, index, option) {
  const options = optionsOf(select);
  if (option === null || option === undefined) return select.remove(index);
  if (index > options.length || !dom.isNode(option) || tagOf(option) !== 'option')
    refuse('this assignment to the options of a <select>');
  if (index === options.length) tree.insert(select, option, null);
  else tree.replace(dom.parent(options[index]), options[index], option);
}

class HTMLOptionsCollection extends HTMLCollection {
  get length() {
    return optionsOf(selects.of(this)).length;
  }

  set length(value) {
    setLength(selects.of(this), value >>> 0);
  }

  get selectedIndex() {
    return selects.of(this).selectedIndex;
  }

  set selectedIndex(index) {
    selects.of(this).selectedIndex = index;
  }

  add(option, before = null) {
    selects.of(this).add(option, before);
  }

  remove(index) {
    selects.of(this).remove(index);
  }
}

defineInterface(HTMLOptionsCollection);
checkCalls(HTMLOptionsCollection);

const optionListOf = perObject((select) => {
  const read = live(() => optionsOf(select));
  const list = indexed(HTMLOptionsCollection, read, named, (index, option) => setOption(select, index, option));
  selects.attach(list, select);
  return list;
});

module.exports = { HTMLOptionsCollection, optionListOf, setLength };
