'use strict';

const { Promise } = require('engine/runtime');
const find = require('internal/net/lookup');

exports.lookup = function lookup(host, options) {
  return new Promise((resolve) => find(host, options, (next) => next(), resolve));
};
