'use strict';
// The observers' part of a frame, which follows the animation frame callbacks. A frame is asked for only while
// something is observed, and then after each change to the document.

const tasks = require('internal/tasks');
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
  tasks.observeInFrame('a look at the observed elements', update);
}

layout.onChange(requestUpdate);

function checkCallback(callback, name) {
  if (typeof callback !== 'function') {
    throw new TypeError(`Failed to construct '${name}': parameter 1 is not of type 'Function'.`);
  }
}

function checkTarget(target, method, name) {
  if (!layout.isElement(target)) {
    throw new TypeError(`Failed to execute '${method}' on '${name}': parameter 1 is not of type 'Element'.`);
  }
}

module.exports = { checkCallback, checkTarget, parts, requestUpdate };
