'use strict';
// Who would hear an event.

const { targets } = require('engine/event-listeners');
const { lineage } = require('dom/interface');
const dom = require('native/dom');

require('window');

const ofBothDevices = (...types) => ['pointer', 'mouse'].flatMap((device) => types.map((type) => device + type));
const CROSSINGS = ofBothDevices('over', 'enter', 'out', 'leave');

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

module.exports = { CROSSINGS, captures, isHeardFrom, listens, ofBothDevices };
