'use strict';

const { Promise } = require('engine/runtime');
const { Base, ask } = require('internal/readline/interface');
const { inherit } = require('internal/streams/common');
const { promisify } = require('internal/util/callbacks');

function Interface(...args) {
  if (!(this instanceof Interface)) return new Interface(...args);
  Base.apply(this, args);
}

inherit(Interface, Base, {
  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    if (typeof answer === 'function') ask(this, query, options, answer);
  },
});

Interface.prototype.question[promisify.custom] = function question(query, options) {
  return new Promise((resolve) => this.question(query, options ?? {}, resolve));
};

module.exports = { Interface, createInterface: (...args) => new Interface(...args) };
