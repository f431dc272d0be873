'use strict';
// The way of an event that is dispatched at a node.

const { events } = require('engine/event');
const { lineage } = require('dom/interface');
const dom = require('native/dom');
const work = require('native/work');

require('window');

function wayOf(target, state) {
  if (dom.hasShadows()) {
    const views = new (require('dom/retargeting').Retargeting)(target, state);
    return { path: views.path, views };
  }
  const nodes = lineage(target);
  return { path: dom.isConnected(target) && state.type !== 'load' ? [...nodes, globalThis] : nodes };
}

function route(target, event) {
  const state = events.of(event);
  work.charge('dispatch');
  const way = wayOf(target, state);
  if (state.type !== 'click' || !state.isMouseEvent) return way;
  const nodes = state.bubbles ? way.path.filter((each) => each !== globalThis) : [target];
  return { ...way, activation: require('dom/activation').activationOf(nodes, event) };
}

module.exports = { route };
