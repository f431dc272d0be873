'use strict';
// Where a click on the centre of an element lands. If only layout could tell whether a descendant is there, the element
// stands in for it for as long as the page cannot tell the difference.

const { events } = require('engine/event');
const { refuse } = require('engine/runtime');
const { CROSSINGS, captures, listens, ofBothDevices } = require('dom/listening');
const { outwards, tagOf } = require('dom/interface');
const dom = require('native/dom');

const MOUSE_EVENTS = ['click', ...CROSSINGS, ...ofBothDevices('move', 'down', 'up')];
const ACTIVE = /^(a|button|input|label|select|summary|textarea)$/;

function reacts(element) {
  const isHeard = MOUSE_EVENTS.some((type) => listens(element, type));
  return isHeard || ACTIVE.test(tagOf(element)) || require('dom/focus').focusableAreaOf(element) !== null;
}

class ClickTarget {
  #selector;
  #rivals;

  constructor(named, selector) {
    [this.element, ...this.#rivals] = dom.atCentre(named);
    this.#selector = selector;
    if (!dom.takesPointer(this.element))
      refuse(`layout, which decides what gets a click that passes through ${selector}`);
  }

  // Listeners may have changed the page, so this comes before each event.
  check() {
    if (this.#rivals.length === 0) return;
    const above = [...outwards(this.element), globalThis];
    const countsCrossings = ofBothDevices('enter', 'leave').some((type) => above.some((each) => captures(each, type)));
    const hasLeft = (rival) => !outwards(rival).includes(this.element);
    const rootsBelow = [...new Set(this.#rivals.map(dom.root))].filter((root) => !above.includes(root));
    if (countsCrossings || this.#rivals.some(hasLeft) || [...this.#rivals, ...rootsBelow].some(reacts))
      this.requireExact();
  }

  requireExact() {
    if (this.#rivals.length > 0)
      refuse(`layout, which decides whether the click on ${this.#selector} hits a child of it`);
  }

  // Makes the fields of an event that would name the target refuse when a script reads them.
  veil = (event) => {
    if (this.#rivals.length === 0) return;
    const state = events.of(event);
    for (const name of ['target', 'srcElement', 'eventPhase', 'path']) {
      let value = state[name];
      const get = () => (dom.isInScript() ? this.requireExact() : value);
      Object.defineProperty(state, name, {
        get,
        set(given) {
          value = given;
        },
      });
    }
  };
}

module.exports = { ClickTarget };
