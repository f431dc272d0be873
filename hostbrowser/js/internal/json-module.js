'use strict';
// What JSON modules and import attributes need of JavaScript.

const { parse } = JSON;

// The "type" attribute in the options of import(), or ''.
function typeIn(options) {
  if (options !== undefined && Object(options) !== options) {
    require('engine/runtime').refuse('import() with options that are not an object');
  }
  return options?.with?.type ?? '';
}

module.exports = { parse: (text) => parse(text), typeIn };
