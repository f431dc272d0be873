'use strict';

const find = require('internal/net/lookup');
const { labelled, nextTick } = require('internal/scheduling');
const { kResultNames } = require('internal/util/callbacks');

function lookup(host, ...args) {
  const [options, callback] = typeof args[0] === 'function' ? [undefined, args[0]] : args;
  require('internal/validate').validateFunction(callback, 'callback');
  const soon = (next) => labelled('dns.lookup callback', () => nextTick(next));
  find(host, options, soon, (found) =>
    Array.isArray(found) ? callback(null, found) : callback(null, found.address, found.family),
  );
}

Object.defineProperty(lookup, kResultNames, { value: ['address', 'family'] });

module.exports = { lookup };
