'use strict';
// What follows when a script hides, disables or removes the element that has the focus or is under the mouse. That
// depends on layout and on the next frame, so it is passed over only if nothing could notice it.

const { refuse } = require('engine/runtime');
const { flatLineage } = require('dom/interface');
const { CROSSINGS, isHeardFrom, listens, mayBeNoticed, ofBothDevices } = require('dom/listening');
const { HIDDEN_WITH_FOCUS, state } = require('dom/states');
const dom = require('native/dom');

const RELEASES = ofBothDevices('up');

// Refuses if a listener could tell whether the focused element still has the focus.
function doubtFocus(types) {
  const type = state.focusDoubt && types.find((each) => isHeardFrom(state.focused, each));
  if (type) refuse(`the ${type} event of ${state.focusDoubt}`);
}

const seenAs = new Map();

// Reading the styles takes the whole page, so they are read only once the element or an ancestor has changed.
function hasChanged(role) {
  if (state[role] === null) return false;
  const attributesOf = (node) =>
    dom.attributeNames(node).map((name) => [name, name === 'style' ? dom.style(node) : dom.attribute(node, name)]);
  const [before, now] = [seenAs.get(role), JSON.stringify(flatLineage(state[role]).map(attributesOf))];
  seenAs.set(role, now);
  return now !== before;
}

function afterChanges() {
  const { focused, hovered } = state;
  if (hasChanged('focused') && !require('dom/focus').isFocusable(focused)) {
    state.focusDoubt ??= HIDDEN_WITH_FOCUS;
    const isEdited = require('dom/form-state').fieldOf(focused).valueBeforeEditing !== undefined;
    doubtFocus(['blur', 'focusout', ...(isEdited ? ['change'] : [])]);
  }
  const crossing = CROSSINGS.find(mayBeNoticed);
  if (crossing && hasChanged('hovered') && !dom.isRendered(hovered))
    refuse(`layout, which the ${crossing} event needs once the element under the mouse is gone`);
}

// The mouse is released over another element. A click goes to an ancestor of both, unless the pressed one was removed.
function missRelease(element) {
  const shown = () =>
    dom
      .allElements(dom.document())
      .filter((each) => dom.isRendered(each))
      .flatMap((each) => [each, dom.shadowRoot(each) ?? each]);
  const isHeard = (type) =>
    dom.isListenedFor(type) && [globalThis, dom.document(), ...shown()].some((each) => listens(each, type));
  const ancestor = dom.isConnected(element)
    ? flatLineage(element).find((each) => each === dom.document() || dom.isRendered(each))
    : undefined;
  const acts = () =>
    flatLineage(ancestor).some(
      (each) => each !== dom.document() && dom.closest(each, 'a[href], button, label, summary') !== null,
    );
  if (RELEASES.some(isHeard) || (ancestor !== undefined && (isHeardFrom(ancestor, 'click') || acts())))
    refuse('layout, which decides where a click ends once its press has removed or hidden the element');
}

module.exports = { afterChanges, doubtFocus, missRelease };
