'use strict';
// Who would hear an event.

const { targets } = require('engine/event-listeners');
const { outwards, withHosts } = require('dom/interface');
const dom = require('native/dom');

require('window');

const ofBothDevices = (...types) => ['pointer', 'mouse'].flatMap((device) => types.map((type) => device + type));
const CROSSINGS = ofBothDevices('over', 'enter', 'out', 'leave');

const delegation = () => require('dom/delegation');
const directListeners = (target, type) =>
  targets
    .of(target)
    .entries(type)
    .filter((listener) => !listener.isDelegate);

const listens = (target, type) =>
  directListeners(target, type).length > 0 ||
  (dom.isListenedFor(type) && target !== globalThis && delegation().hasProp(target, type));
const captures = (target, type) => directListeners(target, type).some((listener) => listener.capture);

// Whether an event of the type could make a difference, wherever it is fired.
function mayBeNoticed(type) {
  if (dom.isListenedForDirectly(type)) return true;
  return dom.isListenedFor(type) && dom.allElements(dom.document()).some((each) => delegation().hasProp(each, type));
}

function isHeardFrom(node, type) {
  if (!dom.isListenedFor(type)) return false;
  const hears = type === 'blur' || type === 'focus' ? captures : listens;
  const isHeardAbove = [...outwards(node), globalThis].some((each) => hears(each, type));
  const isHeardAtTarget = withHosts(node).some((each) => listens(each, type));
  return isHeardAbove || isHeardAtTarget || delegation().reachesProp(node, type);
}

module.exports = { CROSSINGS, captures, isHeardFrom, listens, mayBeNoticed, ofBothDevices };
