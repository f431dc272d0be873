'use strict';
// The observers' part of a frame, which follows the animation frame callbacks. A frame is asked for only while
// something is observed, and then after each change to the document.

const layout = require('native/layout');

// Each kind of observer fills in its part. `update` returns true if it needs another frame.
const parts = { resize: undefined, intersection: undefined };
let isRequested = false;

function update() {
  const needsAnother = parts.resize?.update();
  parts.intersection?.update();
  isRequested = false;
  if (needsAnother) requestUpdate();
}

function requestUpdate() {
  if (isRequested || !(parts.resize?.isActive() || parts.intersection?.isActive())) return;
  isRequested = true;
  layout.observeInFrame('a look at the observed elements', update);
}

layout.onChange(requestUpdate);

const errors = () => require('host/errors');

// `args` are the constructor's.
function checkCallback(args, name) {
  if (args.length === 0) throw errors().tooFewArguments([name], 1, 0);
  if (typeof args[0] !== 'function') throw errors().wrongType([name], 1, 'Function', args[0]);
}

function checkTarget(target, method, name) {
  if (!layout.isElement(target)) throw errors().wrongType([name, method], 1, 'Element', target);
}

module.exports = { checkCallback, checkTarget, parts, requestUpdate };
