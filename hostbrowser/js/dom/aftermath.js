'use strict';
// What follows when a script hides, disables or removes the element that has the focus or is under the mouse. That
// depends on layout and on the next frame, so it is passed over only if nothing could notice it.

const { targets } = require('engine/event-listeners');
const { refuse } = require('engine/runtime');
const { lineage } = require('dom/interface');
const { isRendered } = require('dom/layout');
const { state } = require('dom/states');
const dom = require('native/dom');

require('window');

const ofBothDevices = (...types) => ['pointer', 'mouse'].flatMap((device) => types.map((type) => device + type));
const CROSSINGS = ofBothDevices('over', 'enter', 'out', 'leave');
const RELEASES = ofBothDevices('up');

const listens = (target, type) => targets.of(target).callbacks(type).length > 0;
const captures = (target, type) => {
  const listeners = targets.of(target);
  return listeners.callbacks(type).some((callback) => listeners.find(type, callback, true));
};

function isHeardFrom(node, type) {
  if (!dom.isListenedFor(type)) return false;
  const hears = type === 'blur' || type === 'focus' ? captures : listens;
  return listens(node, type) || [...lineage(node), globalThis].some((each) => hears(each, type));
}

// Refuses if a listener could tell whether the focused element still has the focus.
function doubtFocus(types) {
  const type = state.mayHaveLostFocus && types.find((each) => isHeardFrom(state.focused, each));
  if (type) refuse(`the ${type} event of an element that was hidden or disabled while it had the focus`);
}

const seenAs = new Map();

// Reading the styles takes the whole page, so they are read only once the element or an ancestor has changed.
function hasChanged(role) {
  if (state[role] === null) return false;
  const attributesOf = (node) => dom.attributeNames(node).map((name) => [name, dom.attribute(node, name)]);
  const [before, now] = [seenAs.get(role), JSON.stringify(lineage(state[role]).map(attributesOf))];
  seenAs.set(role, now);
  return now !== before;
}

function afterChanges() {
  const { focused, hovered } = state;
  if (hasChanged('focused') && !require('dom/focus').isFocusable(focused)) {
    state.mayHaveLostFocus = true;
    const isEdited = require('dom/form-state').fieldOf(focused).valueBeforeEditing !== undefined;
    doubtFocus(['blur', 'focusout', ...(isEdited ? ['change'] : [])]);
  }
  const crossing = CROSSINGS.find((type) => dom.isListenedFor(type));
  if (crossing && hasChanged('hovered') && !isRendered(hovered))
    refuse(`layout, which the ${crossing} event needs once the element under the mouse is gone`);
}

// The mouse is released over another element. A click goes to an ancestor of both, unless the pressed one was removed.
function missRelease(element) {
  const shown = () => dom.select(dom.document(), '*').filter((each) => isRendered(each));
  const isHeard = (type) =>
    dom.isListenedFor(type) && [globalThis, dom.document(), ...shown()].some((each) => listens(each, type));
  const ancestor = dom.isConnected(element)
    ? lineage(element).find((each) => each === dom.document() || isRendered(each))
    : undefined;
  const acts = () => ancestor !== dom.document() && dom.closest(ancestor, 'a[href], button, label, summary') !== null;
  if (RELEASES.some(isHeard) || (ancestor !== undefined && (isHeardFrom(ancestor, 'click') || acts())))
    refuse('layout, which decides where a click ends once its press has removed or hidden the element');
}

module.exports = { afterChanges, doubtFocus, missRelease };
