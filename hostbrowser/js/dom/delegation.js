'use strict';
// React listens on its root for every event, and passes each to the props of the elements on its way. So those props, and not
// its listeners, say whether a page would notice an event that evloop cannot give.

const { getOwnPropertyDescriptor, keys } = Object;

// The props that an event can lead to, without "on". React makes some of its events from several of the browser's.
const PROPS = {
  __proto__: null,
  animationend: 'AnimationEnd',
  animationiteration: 'AnimationIteration',
  animationstart: 'AnimationStart',
  change: 'Change',
  click: 'Click Change',
  focusin: 'Focus Change',
  focusout: 'Blur Change',
  input: 'Input Change',
  keydown: 'KeyDown',
  keypress: 'KeyPress',
  keyup: 'KeyUp',
  mousedown: 'MouseDown',
  mousemove: 'MouseMove',
  mouseout: 'MouseOut MouseEnter MouseLeave',
  mouseover: 'MouseOver MouseEnter MouseLeave',
  mouseup: 'MouseUp Select',
  pointerdown: 'PointerDown',
  pointermove: 'PointerMove',
  pointerout: 'PointerOut PointerEnter PointerLeave',
  pointerover: 'PointerOver PointerEnter PointerLeave',
  pointerup: 'PointerUp',
  scroll: 'Scroll',
  scrollend: 'ScrollEnd',
  selectionchange: 'Select',
  submit: 'Submit',
  textInput: 'BeforeInput',
  transitioncancel: 'TransitionCancel',
  transitionend: 'TransitionEnd',
  transitionrun: 'TransitionRun',
  transitionstart: 'TransitionStart',
};

// React's own properties have a random suffix.
function ownOf(target, prefix) {
  const key = keys(target).find((each) => each.startsWith(prefix));
  return key && target[key];
}

// React marks a root and then at once adds one listener for each type and phase, but for scrolling only one that captures.
function isDelegate({ type, callback, capture }, target, others) {
  if (!(type in PROPS) || (type.startsWith('scroll') && !capture) || !ownOf(target, '_reactListening')) return false;
  const isBound = getOwnPropertyDescriptor(callback, 'name')?.value?.startsWith?.('bound ');
  return Boolean(isBound) && !others.some((other) => other.isDelegate && other.capture === capture);
}

function hasProp(element, type) {
  const props = type in PROPS && ownOf(element, '__reactProps$');
  if (!props) return false;
  // React reports no change that the last input event has told it of.
  const names = PROPS[type].split(' ').filter((name) => name !== 'Change' || type === 'click' || type === 'input');
  return names.some((name) => props[`on${name}`] || props[`on${name}Capture`]);
}

// An event goes up React's own tree, which a portal parts from the document's.
function reachesProp(element, type) {
  for (let fiber = ownOf(element, '__reactFiber$'); fiber; fiber = fiber.return)
    if (typeof fiber.type === 'string' && hasProp(fiber.stateNode, type)) return true;
  return false;
}

module.exports = { hasProp, isDelegate, reachesProp };
