'use strict';
// classList. https://dom.spec.whatwg.org/#interface-domtokenlist

const { internalSlots } = require('engine/web-interface');
const { ITERATION, defineList, indexed } = require('dom/collections');
const { fault, finish, hasAttribute, illegalConstructor, splitOnSpaces } = require('dom/interface');
const dom = require('native/dom');

const lists = internalSlots('DOMTokenList');

const textOf = (list) => dom.attribute(lists.of(list).element, lists.of(list).name) ?? '';
const tokensOf = (list) => [...new Set(splitOnSpaces(textOf(list)))];

function valid(value, member) {
  const token = `${value}`;
  if (token === '') throw fault(`DOMTokenList.${member}`, 'emptyToken');
  if (/[\t\n\f\r ]/.test(token)) throw fault(`DOMTokenList.${member}`, 'spacedToken', token);
  return token;
}

function update(list, tokens) {
  const { element, name } = lists.of(list);
  if (tokens.length > 0 || hasAttribute(element, name)) dom.setAttribute(element, name, [...new Set(tokens)].join(' '));
}

class DOMTokenList {
  constructor() {
    throw illegalConstructor();
  }

  get value() {
    return textOf(this);
  }

  set value(value) {
    dom.setAttribute(lists.of(this).element, lists.of(this).name, `${value}`);
  }

  toString() {
    return textOf(this);
  }

  contains(token) {
    return tokensOf(this).includes(`${token}`);
  }

  add(...tokens) {
    update(this, [...tokensOf(this), ...tokens.map((token) => valid(token, 'add'))]);
  }

  remove(...tokens) {
    const unwanted = tokens.map((token) => valid(token, 'remove'));
    update(
      this,
      tokensOf(this).filter((token) => !unwanted.includes(token)),
    );
  }

  toggle(value, force = undefined) {
    const [token, tokens] = [valid(value, 'toggle'), tokensOf(this)];
    const isWanted = force === undefined ? !tokens.includes(token) : Boolean(force);
    if (isWanted !== tokens.includes(token))
      update(this, isWanted ? [...tokens, token] : tokens.filter((each) => each !== token));
    return isWanted;
  }

  replace(oldValue, newValue) {
    const [old, token, tokens] = [valid(oldValue, 'replace'), valid(newValue, 'replace'), tokensOf(this)];
    if (tokens.includes(old))
      update(
        this,
        tokens.map((each) => (each === old ? token : each)),
      );
    return tokens.includes(old);
  }
}

defineList(DOMTokenList, ITERATION);
finish(DOMTokenList);

function create(element, name) {
  const list = indexed(DOMTokenList, () => tokensOf(list));
  lists.attach(list, { element, name });
  return list;
}

module.exports = { DOMTokenList, create };
