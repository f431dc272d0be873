'use strict';
// The members that only layout could give in general.

const dom = require('native/dom');

// A value that only layout could give. Reading it merely to force a reflow is fine, and any use is refused.
const unknown = (member, name = member) => dom.unusedValue(member, `layout, which ${name} needs`);

// `member` is offsetWidth, offsetHeight, clientWidth or clientHeight.
function size(element, member) {
  const pixels = dom.size(element, member);
  return Number.isNaN(pixels) ? unknown(member) : pixels;
}

module.exports = { size, unknown };
