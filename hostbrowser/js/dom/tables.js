'use strict';
// The members of tables, as lists of mixins by the middle of an interface's name.

const { refuse } = require('engine/runtime');
const { tagOf } = require('dom/interface');
const tree = require('dom/tree');
const dom = require('native/dom');

const childrenCalled = (parent, ...tags) => dom.childElements(parent).filter((each) => tags.includes(tagOf(each)));
const cellsOf = (row) => childrenCalled(row, 'td', 'th');
const ownRows = (section) => childrenCalled(section, 'tr');
const rowsOf = (table) =>
  [['thead'], ['tbody', 'tr'], ['tfoot']]
    .flatMap((tags) => childrenCalled(table, ...tags))
    .flatMap((each) => (tagOf(each) === 'tr' ? [each] : ownRows(each)));
const collection = (read) => require('dom/collections').htmlCollection(read);

// Puts a new element at an index among items, of which -1 is the end.
function insertAmong(items, index, tag, insertFirst) {
  if (index < -1 || index > items.length) refuse(`inserting a <${tag}> at an index that is out of range`);
  const [next, node] = [items[index] ?? null, dom.createElement(tag, '')];
  if (items.length > 0) tree.insert(dom.parent(next ?? items.at(-1)), node, next);
  else insertFirst(node);
  return node;
}

function removeAmong(items, index) {
  if (index < -1 || index >= items.length) refuse('deleting a row or a cell at an index that is out of range');
  if (items.length > 0) tree.remove(items.at(index));
}

const Table = {
  get rows() {
    return collection(() => rowsOf(this));
  },
  get tBodies() {
    return collection(() => childrenCalled(this, 'tbody'));
  },
  insertRow(index = -1) {
    return insertAmong(rowsOf(this), index | 0, 'tr', (row) => {
      const body = childrenCalled(this, 'tbody').at(-1) ?? dom.createElement('tbody', '');
      if (dom.quirks.insertsEmptyBody && dom.parent(body) === null) tree.insert(this, body, null);
      tree.insert(body, row, null);
      if (dom.parent(body) === null) tree.insert(this, body, null);
    });
  },
  deleteRow(index) {
    removeAmong(rowsOf(this), index | 0);
  },
};

const Section = {
  get rows() {
    return collection(() => ownRows(this));
  },
  insertRow(index = -1) {
    return insertAmong(ownRows(this), index | 0, 'tr', (row) => tree.insert(this, row, null));
  },
  deleteRow(index) {
    removeAmong(ownRows(this), index | 0);
  },
};

const Row = {
  get cells() {
    return collection(() => cellsOf(this));
  },
  get rowIndex() {
    const table = dom.closest(this, 'table');
    return table === null ? -1 : rowsOf(table).indexOf(this);
  },
  insertCell(index = -1) {
    return insertAmong(cellsOf(this), index | 0, 'td', (cell) => tree.insert(this, cell, null));
  },
  deleteCell(index) {
    removeAmong(cellsOf(this), index | 0);
  },
};

const Cell = {
  get cellIndex() {
    return tagOf(dom.parent(this)) === 'tr' ? cellsOf(dom.parent(this)).indexOf(this) : -1;
  },
};

module.exports = { Table: [Table], TableCell: [Cell], TableRow: [Row], TableSection: [Section] };
