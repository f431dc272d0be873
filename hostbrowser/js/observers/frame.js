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
  layout.observeInFrame('a look at the observed elements', update);
}

layout.onChange(requestUpdate);

function checkTarget(target, method, name) {
  if (!layout.isElement(target)) throw require('host/errors').wrongType([name, method], 1, 'Element', target);
}

// An observer's state has its `targets`, and `active` holds the states of its kind that have any.
function unobserve(active, state, target, name) {
  checkTarget(target, 'unobserve', name);
  state.targets.delete(target);
  if (state.targets.size === 0) active.delete(state);
}

function deliver({ observer, callback, origin }, entries, name) {
  if (entries.length === 0) return;
  tasks.callback(tasks.describe(name, callback), origin, () => callback.call(observer, entries, observer));
}

module.exports = { checkTarget, deliver, parts, requestUpdate, unobserve };
