'use strict';

const { Promise } = require('engine/runtime');
const { Base, ask } = require('internal/readline/interface');

class Interface extends Base {
  question(query, options) {
    return new Promise((resolve) => ask(this, query, options, resolve));
  }
}

module.exports = { Interface, createInterface: (...args) => new Interface(...args) };
