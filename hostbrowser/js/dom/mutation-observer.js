'use strict';
// https://dom.spec.whatwg.org/#mutation-observers

const { defineFields, defineInterface, internalSlots } = require('engine/web-interface');
const { checkCallback, checkCalls } = require('internal/bindings');
const { staticNodeList } = require('dom/collections');
const { fault, illegalConstructor, lineage, requireNode } = require('dom/interface');
const tasks = require('internal/tasks');
const dom = require('native/dom');

const FIELDS =
  'type target addedNodes removedNodes previousSibling nextSibling attributeName attributeNamespace oldValue'.split(
    ' ',
  );
const OBSERVE = 'MutationObserver.observe';

const observers = internalSlots('MutationObserver');
const records = internalSlots('MutationRecord');
// By node: a list of { observer, options, source }, where only a transient one has a source.
const registrations = new Map();
const pending = new Set();
const changedSlots = new Set();
let isMicrotaskQueued = false;
let observerCount = 0;

class MutationRecord {
  constructor() {
    throw illegalConstructor();
  }
}

defineFields(MutationRecord, FIELDS, records.of);
defineInterface(MutationRecord, records.of);

function register(node, registration) {
  registrations.set(node, [...(registrations.get(node) ?? []), registration]);
  registration.observer.nodes.add(node);
}

function unregister(observer, isUnwanted) {
  for (const node of observer.nodes) {
    const kept = registrations.get(node)?.filter((each) => each.observer !== observer || !isUnwanted(each)) ?? [];
    if (kept.length > 0) registrations.set(node, kept);
    else registrations.delete(node);
    if (!kept.some((each) => each.observer === observer)) observer.nodes.delete(node);
  }
}

// https://dom.spec.whatwg.org/#notify-mutation-observers
function notify() {
  isMicrotaskQueued = false;
  const notified = [...pending].sort((a, b) => a.order - b.order);
  const slots = [...changedSlots];
  pending.clear();
  changedSlots.clear();
  for (const observer of notified) {
    const taken = observer.queue.splice(0);
    unregister(observer, (each) => each.source !== undefined);
    if (taken.length === 0) continue;
    const { callback, object, origin } = observer;
    tasks.callback('MutationObserver callback', origin, () => Reflect.apply(callback, object, [taken, object]));
  }
  for (const slot of slots) require('dom/host-events').fire(slot, 'slotchange', true);
}

function queueNotification(label) {
  isMicrotaskQueued = true;
  tasks.queueMicrotask(label, notify);
}

function schedule(observer) {
  pending.add(observer);
  if (!isMicrotaskQueued) queueNotification(tasks.describe('MutationObserver', observer.callback));
}

// https://dom.spec.whatwg.org/#signal-a-slot-change
function signalSlotChange(slot) {
  changedSlots.add(slot);
  if (!isMicrotaskQueued) queueNotification('slotchange event');
}

// https://dom.spec.whatwg.org/#queue-a-mutation-record
function mutated(type, target, name, oldValue, added, removed, previousSibling, nextSibling) {
  if (registrations.size === 0) return;
  const wantsOldValue = new Map();
  for (const node of lineage(target)) {
    for (const { observer, options } of registrations.get(node) ?? []) {
      if (!options[type] || (node !== target && !options.subtree)) continue;
      if (type === 'attributes' && options.attributeFilter?.includes(name) === false) continue;
      wantsOldValue.set(
        observer,
        wantsOldValue.get(observer) || options[type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue'],
      );
    }
  }
  // Reading the attribute raises the doubt if a browser may have ignored the change.
  if (name === 'style' && wantsOldValue.size > 0) dom.attribute(target, name);
  for (const [observer, withOldValue] of wantsOldValue) {
    const record = Object.create(MutationRecord.prototype);
    records.attach(record, {
      type,
      target,
      addedNodes: staticNodeList(added),
      removedNodes: staticNodeList(removed),
      previousSibling,
      nextSibling,
      attributeName: name || null,
      attributeNamespace: null,
      oldValue: withOldValue ? oldValue : null,
    });
    observer.queue.push(record);
    schedule(observer);
  }
}

// A subtree that leaves an observed one stays observed until the next notification.
function followRemoved(node, parent) {
  if (registrations.size === 0) return;
  for (const registration of lineage(parent).flatMap((each) => registrations.get(each) ?? [])) {
    if (!registration.options.subtree) continue;
    register(node, { ...registration, source: registration.source ?? registration });
    schedule(registration.observer);
  }
}

function readOptions({
  attributeFilter,
  attributeOldValue,
  attributes,
  characterData,
  characterDataOldValue,
  childList,
  subtree,
}) {
  const options = {
    attributes: attributes ?? (attributeOldValue !== undefined || attributeFilter !== undefined),
    characterData: characterData ?? characterDataOldValue !== undefined,
    attributeFilter: attributeFilter && Array.from(attributeFilter, String),
    attributeOldValue,
    characterDataOldValue,
    childList,
    subtree,
  };
  if (!childList && !options.attributes && !options.characterData) throw fault(OBSERVE, 'nothingToObserve');
  if ((attributeOldValue || attributeFilter) && !options.attributes)
    throw fault(OBSERVE, 'contradiction', 'attributes');
  if (characterDataOldValue && !options.characterData) throw fault(OBSERVE, 'contradiction', 'characterData');
  return options;
}

class MutationObserver {
  constructor(callback) {
    checkCallback(arguments, 'MutationObserver');
    observers.attach(this, {
      object: this,
      callback,
      order: observerCount++,
      origin: tasks.here(),
      queue: [],
      nodes: new Set(),
    });
  }

  observe(target, given = undefined) {
    const observer = observers.of(this);
    requireNode(target, OBSERVE);
    const options = readOptions(given ?? {});
    const known = registrations.get(target)?.find((each) => each.observer === observer && each.source === undefined);
    if (known === undefined) return register(target, { observer, options });
    unregister(observer, (each) => each.source === known);
    known.options = options;
  }

  disconnect() {
    unregister(observers.of(this), () => true);
    observers.of(this).queue.length = 0;
  }

  takeRecords() {
    return observers.of(this).queue.splice(0);
  }
}

defineInterface(MutationObserver);
checkCalls(MutationObserver);
dom.watchMutations(mutated, followRemoved);

module.exports = { MutationObserver, MutationRecord, signalSlotChange };
