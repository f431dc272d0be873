'use strict';
// Text, comments, fragments and the doctype.

const { fault, finish } = require('dom/interface');
const { ById, ChildNode, ElementSiblings, ParentNode, Slottable } = require('dom/mixins');
const { Node } = require('dom/node');
const dom = require('native/dom');

function offsetIn(node, value, where) {
  const offset = value >>> 0;
  if (offset > dom.data(node).length) throw fault(where, 'offset', offset);
  return offset;
}

function splice(node, member, start, count, text) {
  const [offset, data] = [offsetIn(node, start, `CharacterData.${member}`), dom.data(node)];
  dom.setData(node, `${data.slice(0, offset)}${text}${data.slice(offset + (count >>> 0))}`);
}

class CharacterData extends Node {
  get data() {
    return dom.data(this);
  }

  set data(value) {
    dom.setData(this, value === null ? '' : `${value}`);
  }

  get length() {
    return dom.data(this).length;
  }

  substringData(offset, count) {
    return dom.data(this).substr(offsetIn(this, offset, 'CharacterData.substringData'), count >>> 0);
  }

  appendData(text) {
    dom.setData(this, `${dom.data(this)}${text}`);
  }

  insertData(offset, text) {
    splice(this, 'insertData', offset, 0, text);
  }

  deleteData(offset, count) {
    splice(this, 'deleteData', offset, count, '');
  }

  replaceData(offset, count, text) {
    splice(this, 'replaceData', offset, count, text);
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    return dom.createText(`${data}`);
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    return dom.createComment(`${data}`);
  }
}

class DocumentFragment extends Node {
  constructor() {
    return dom.createFragment();
  }
}

class DocumentType extends Node {
  get name() {
    return dom.data(this);
  }
}

finish(CharacterData, ChildNode, ElementSiblings);
finish(Text, Slottable);
finish(Comment);
finish(DocumentFragment, ParentNode, ById);
finish(DocumentType, ChildNode);

module.exports = { CharacterData, Comment, DocumentFragment, DocumentType, Text };
