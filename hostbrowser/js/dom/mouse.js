'use strict';
// A user's click, as the browsers were recorded to deliver it.

const { ClickTarget } = require('dom/click-target');
const { focusByPress } = require('dom/focus');
const { fieldOf, isDisabled, isTextField } = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { flatLineage } = require('dom/interface');
const { CROSSINGS, mayBeNoticed } = require('dom/listening');
const { state } = require('dom/states');
const { MouseEvent, PointerEvent } = require('dom/ui-events');
const dom = require('native/dom');

const { quirks } = dom;

function fire(target, type, options = undefined) {
  const travels = !/enter|leave/.test(type);
  const all = {
    bubbles: travels,
    cancelable: travels,
    composed: travels,
    view: globalThis,
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: true,
    ...options,
  };
  state.click.check();
  return fireEvent(target, type.startsWith('mouse') ? MouseEvent : PointerEvent, type, all, state.click.veil);
}

function crossBoundaries(device, from, to) {
  const chain = (node) => flatLineage(node).filter((each) => quirks.pointerEntersDocument || each !== dom.document());
  const [left, entered] = [chain(from), chain(to)];
  const fireFor = (nodes, type, relatedTarget) => nodes.forEach((node) => fire(node, device + type, { relatedTarget }));
  fireFor(left.slice(0, 1), 'out', to);
  fireFor(
    left.filter((node) => !entered.includes(node)),
    'leave',
    to,
  );
  fireFor([to], 'over', from);
  fireFor(entered.filter((node) => !left.includes(node)).reverse(), 'enter', from);
}

function move(element) {
  const from = state.hovered !== null && dom.isConnected(state.hovered) ? state.hovered : null;
  state.hovered = element;
  dom.watchStates();
  if (quirks.movesEachDeviceInTurn) {
    for (const device of from === element ? [] : ['pointer', 'mouse']) {
      crossBoundaries(device, from, element);
      fire(element, `${device}move`);
    }
    return;
  }
  if (from !== element) for (const device of ['pointer', 'mouse']) crossBoundaries(device, from, element);
  fire(element, 'pointermove');
  fire(element, 'mousemove');
}

// The tasks of a click.
function click(named, selector) {
  const [before, target] = [state.click, new ClickTarget(named, selector)];
  const { element } = target;
  if (before !== undefined && CROSSINGS.some(mayBeNoticed)) for (const each of [before, target]) each.requireExact();
  state.click = target;
  const isDeaf = () => flatLineage(element).some((each) => isDisabled(each) && each.localName !== 'fieldset');
  let hasMouseEvents;
  const press = () => {
    move(element);
    hasMouseEvents = fire(element, 'pointerdown', { buttons: 1, pressure: 0.5 });
    if (!hasMouseEvents || isDeaf() || fire(element, 'mousedown', { buttons: 1, detail: 1 })) {
      if (isTextField(element)) fieldOf(element).selection = 'clicked';
      focusByPress(element);
    }
  };
  const release = () => {
    if (!dom.takesPointer(element)) return require('dom/aftermath').missRelease(element);
    fire(element, 'pointerup');
    if (hasMouseEvents && !isDeaf()) fire(element, 'mouseup', { detail: 1 });
    if (!isDeaf() && dom.isConnected(element)) fire(element, 'click', { detail: 1 });
  };
  return [{ run: press }, { run: release, isRelease: true }];
}

module.exports = { click };
