'use strict';
// The way of an event that is dispatched at a node.

const { events } = require('engine/event');
const { lineage } = require('dom/interface');
const dom = require('native/dom');
const work = require('native/work');

require('window');

function route(target, event) {
  const { type, bubbles, isMouseEvent } = events.of(event);
  work.charge('dispatch');
  const nodes = lineage(target);
  const path = dom.isConnected(target) && type !== 'load' ? [...nodes, globalThis] : nodes;
  if (type !== 'click' || !isMouseEvent) return { path };
  return { path, activation: require('dom/activation').activationOf(bubbles ? nodes : [target], event) };
}

module.exports = { route };
