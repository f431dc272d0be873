'use strict';
// https://w3c.github.io/IntersectionObserver/, for a page that is all in view: a target intersects if it is rendered.

const { now, refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const { checkCallback, checkCalls } = require('internal/bindings');
const tasks = require('internal/tasks');
const layout = require('native/layout');
const { checkTarget, deliver, parts, requestUpdate, unobserve } = require('observers/frame');
const { defineReading, rect } = require('observers/readings');

const [IntersectionObserverEntry, createEntry] = defineReading('IntersectionObserverEntry', [
  'time',
  'rootBounds',
  'boundingClientRect',
  'intersectionRect',
  'isIntersecting',
  'intersectionRatio',
  'target',
]);

const observers = internalSlots('IntersectionObserver');
// The states of the observers that have targets, and of those that have entries to deliver.
const active = new Set();
const pending = new Set();

class IntersectionObserver {
  constructor(callback, options = undefined) {
    checkCallback(arguments, 'IntersectionObserver');
    const { root = null, rootMargin = '0px', threshold = 0 } = options ?? {};
    if (root !== null || !/^(0(px|%) *)*$/.test(rootMargin)) refuse('an IntersectionObserver with a root or a margin');
    const thresholds = [threshold].flat().map(Number);
    if (!thresholds.every((value) => value >= 0 && value <= 1)) refuse('a threshold that is not between 0 and 1');
    observers.attach(this, {
      observer: this,
      callback,
      thresholds: Object.freeze(thresholds.length === 0 ? [0] : thresholds.sort((a, b) => a - b)),
      origin: tasks.here(),
      targets: new Map(),
      entries: [],
    });
  }

  get root() {
    return null;
  }

  get rootMargin() {
    return '0px 0px 0px 0px';
  }

  get thresholds() {
    return observers.of(this).thresholds;
  }

  observe(target) {
    const state = observers.of(this);
    checkTarget(target, 'observe', 'IntersectionObserver');
    if (state.targets.has(target)) return;
    state.targets.set(target, undefined);
    active.add(state);
    requestUpdate();
  }

  unobserve(target) {
    unobserve(active, observers.of(this), target, 'IntersectionObserver');
  }

  disconnect() {
    const state = observers.of(this);
    state.targets.clear();
    active.delete(state);
    if (state.entries.length > 0) refuse('disconnecting an IntersectionObserver whose entries are on their way');
  }

  takeRecords() {
    return observers.of(this).entries.splice(0);
  }
}

defineInterface(IntersectionObserver);
checkCalls(IntersectionObserver);

function entryFor(target, isIntersecting) {
  const bounds = () => (isIntersecting ? rect(NaN, NaN, NaN, NaN) : rect(0, 0, 0, 0));
  return createEntry({
    time: now(),
    rootBounds: NaN,
    boundingClientRect: bounds(),
    intersectionRect: bounds(),
    isIntersecting,
    intersectionRatio: Number(isIntersecting),
    target,
  });
}

function notify() {
  const states = [...pending];
  pending.clear();
  while (states.length > 0) {
    const [state] = states.splice(layout.chooseObserver(states.length), 1);
    deliver(state, state.entries.splice(0), 'IntersectionObserver');
  }
}

function update() {
  const isQueued = pending.size > 0;
  for (const state of active) {
    for (const [target, wasInView] of state.targets) {
      const isInView = layout.isInView(target);
      if (isInView === wasInView) continue;
      state.targets.set(target, isInView);
      state.entries.push(entryFor(target, isInView));
      pending.add(state);
    }
  }
  if (!isQueued && pending.size > 0) tasks.queueTask('intersection', 'IntersectionObserver callbacks', notify);
}

parts.intersection = { update, isActive: () => active.size > 0 };

module.exports = { IntersectionObserver, IntersectionObserverEntry };
