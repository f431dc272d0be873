'use strict';
// https://drafts.csswg.org/resize-observer/

const { refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const { checkCallback, checkCalls } = require('internal/bindings');
const tasks = require('internal/tasks');
const layout = require('native/layout');
const { checkTarget, deliver, parts, requestUpdate, unobserve } = require('observers/frame');
const { defineReading, rect } = require('observers/readings');

const LOOP_ERROR = 'ResizeObserver loop completed with undelivered notifications.';

const [ResizeObserverSize, createSize] = defineReading('ResizeObserverSize', ['inlineSize', 'blockSize']);
const [ResizeObserverEntry, createEntry] = defineReading('ResizeObserverEntry', [
  'target',
  'contentRect',
  'contentBoxSize',
  'borderBoxSize',
  'devicePixelContentBoxSize',
]);

const observers = internalSlots('ResizeObserver');
// The states of the observers that have targets.
const active = new Set();
let created = 0;

class ResizeObserver {
  constructor(callback) {
    checkCallback(arguments, 'ResizeObserver');
    observers.attach(this, { observer: this, callback, serial: created++, origin: tasks.here(), targets: new Map() });
  }

  observe(target, options = undefined) {
    const state = observers.of(this);
    checkTarget(target, 'observe', 'ResizeObserver');
    const isBorderBox = options?.box === 'border-box';
    if (state.targets.get(target)?.isBorderBox === isBorderBox) return;
    state.targets.delete(target);
    state.targets.set(target, { target, isBorderBox, reported: undefined });
    active.add(state);
    requestUpdate();
  }

  unobserve(target) {
    unobserve(active, observers.of(this), target, 'ResizeObserver');
  }

  disconnect() {
    const state = observers.of(this);
    state.targets.clear();
    active.delete(state);
  }
}

defineInterface(ResizeObserver);
checkCalls(ResizeObserver);

const sizeIn = (box, { isBorderBox }) => (isBorderBox ? [box.borderWidth, box.borderHeight] : [box.width, box.height]);

function hasChanged(observation) {
  // A callback's changes are not measured until the next round.
  const box = (observation.measured = layout.boxOf(observation.target));
  if (observation.reported === undefined) return true;
  const [now, before] = [box, observation.reported].map((each) => sizeIn(each, observation));
  if (now.some((length, i) => Math.abs(length - before[i]) > 0)) return true;
  if ([...now, ...before].some(Number.isNaN) && box.basis !== observation.reported.basis) {
    refuse('layout, which decides whether an observed element has changed its size; state its width and height in px');
  }
  return false;
}

function entryFor(observation) {
  const { target, measured: box } = observation;
  observation.reported = box;
  const size = (inlineSize, blockSize) => Object.freeze([createSize({ inlineSize, blockSize })]);
  return createEntry({
    target,
    contentRect: rect(box.left, box.top, box.width, box.height),
    contentBoxSize: size(box.width, box.height),
    borderBoxSize: size(box.borderWidth, box.borderHeight),
    devicePixelContentBoxSize: NaN,
  });
}

// Delivers the changes below a depth. Returns the shallowest depth that it delivered, and whether it skipped any.
function broadcast(depth) {
  const states = [...active];
  if (layout.observersGoByCreation) states.sort((a, b) => a.serial - b.serial);
  let [shallowest, hasSkipped] = [Infinity, false];
  const gathered = states.map((state) => {
    const changed = [...state.targets.values()].filter(hasChanged);
    const deeper = changed.filter(({ target }) => layout.depthOf(target) > depth);
    hasSkipped ||= deeper.length < changed.length;
    return [state, deeper];
  });
  for (const [state, observations] of gathered) {
    const entries = observations.filter(({ target }) => state.targets.has(target)).map(entryFor);
    for (const { target } of entries) shallowest = Math.min(shallowest, layout.depthOf(target));
    deliver(state, entries, 'ResizeObserver');
  }
  return { shallowest, hasSkipped };
}

function update() {
  let round = { shallowest: 0 };
  while (round.shallowest !== Infinity) round = broadcast(round.shallowest);
  if (!round.hasSkipped) return false;
  const { ErrorEvent, fireAtWindow } = require('window/events');
  fireAtWindow(new ErrorEvent('error', { cancelable: true, message: LOOP_ERROR, error: null }));
  return true;
}

parts.resize = { update, isActive: () => active.size > 0 };

module.exports = { ResizeObserver, ResizeObserverEntry, ResizeObserverSize };
