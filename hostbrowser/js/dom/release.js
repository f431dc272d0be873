'use strict';
// The release of the mouse over an element that the press has removed or hidden, so that it lands on another.

const { targets } = require('engine/event-listeners');
const { refuse } = require('engine/runtime');
const { isRendered } = require('dom/layout');
const dom = require('native/dom');

const ARRIVALS = ['pointer', 'mouse'].flatMap((device) => ['over', 'enter', 'up'].map((type) => device + type));

// Which element that is depends on layout, so the release is passed over only if nothing could notice it.
function missRelease(element) {
  // A click goes to the nearest ancestor that both have, unless the pressed one is gone.
  const isClicked = dom.isConnected(element);
  const types = [...ARRIVALS, ...(isClicked ? ['click'] : [])].filter((type) => dom.isListenedFor(type));
  const listens = (target, type) => targets.of(target).callbacks(type).length > 0;
  const hears = (target) =>
    types.some(
      (type) => listens(target, type) && (type !== 'click' || target === globalThis || dom.contains(target, element)),
    );
  const shown = types.length > 0 ? dom.select(dom.document(), '*').filter((each) => isRendered(each)) : [];
  const actor = isClicked ? dom.closest(element, 'a[href], button, label, summary') : null;
  if ([globalThis, dom.document(), ...shown].some(hears) || (actor !== null && isRendered(actor)))
    refuse('layout, which decides where a click ends once its press has removed or hidden the element');
}

module.exports = { missRelease };
