'use strict';
'use audit';
// The listeners of one EventTarget.

const { internalSlots } = require('engine/web-interface');
const web = require('host/web');

// The option by which a built-in asks to hear an event even after stopImmediatePropagation.
const kUnstoppable = Symbol('kUnstoppable');

const { defaultListenerLimit = () => 0 } = web;
const targets = internalSlots('EventTarget');

class Listeners {
  #target;
  #byType = new Map();
  #hasWarned = false;
  limit = defaultListenerLimit();
  // For a target with ancestors: route(target, event) gives the event's { path, activation, views }.
  route;
  // The values of `onabort` and the like, by event type.
  handlers = new Map();
  // Called with the event type after a listener is added, or removed.
  onAdded;
  onRemoved;

  constructor(target) {
    this.#target = target;
  }

  entries(type) {
    return this.#byType.get(type) ?? [];
  }

  find(type, callback, capture) {
    return this.entries(type).find((entry) => entry.callback === callback && entry.capture === capture);
  }

  callbacks(type) {
    return this.entries(type).map((entry) => entry.callback);
  }

  setLimit(limit) {
    this.limit = limit;
    this.#hasWarned = false;
  }

  add(entry) {
    const { type } = entry;
    if (this.find(type, entry.callback, entry.capture)) return;
    if (entry.passive === undefined) entry.passive = web.isPassiveByDefault?.(type, this.#target);
    const entries = this.entries(type);
    this.#byType.set(type, entries);
    if (entries.length > 0) entries[entries.length - 1].next = entry;
    entries.push(entry);
    if (this.limit > 0 && entries.length > this.limit && !this.#hasWarned) this.#warnOfLeak(type, entries.length);
    this.onAdded?.(type);
    web.noteListener?.(entry, this.#target, entries);
  }

  remove(entry) {
    if (entry === undefined || entry.isRemoved) return;
    entry.isRemoved = true;
    const entries = this.entries(entry.type);
    const index = entries.indexOf(entry);
    if (index > 0) entries[index - 1].next = entry.next;
    entries.splice(index, 1);
    this.onRemoved?.(entry.type);
  }

  types() {
    return [...this.#byType.keys()].filter((type) => this.entries(type).length > 0);
  }

  forget(type) {
    this.#byType.delete(type);
  }

  // The standard visits a copy of the list. Node follows its links, reading each before the listener is called, so a
  // listener that is added meanwhile is reached unless the last one added it.
  forEach(type, visit) {
    const entries = this.entries(type);
    if (!web.hasNodeEvents) {
      for (const entry of entries.slice()) if (!entry.isRemoved) visit(entry);
      return;
    }
    for (let entry = entries[0], next; entry !== undefined; entry = next) {
      next = entry.next;
      if (!entry.isRemoved) visit(entry);
    }
  }

  #warnOfLeak(type, count) {
    this.#hasWarned = true;
    const target = require('engine/inspect').inspect(this.#target, { depth: -1 });
    const maximum = web.leakWarningNamesLimit ? ` MaxListeners is ${this.limit}.` : '';
    require('host/services').warn?.(
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${target}.${maximum} ` +
        'Use events.setMaxListeners() to increase limit',
      'MaxListenersExceededWarning',
    );
  }
}

// `listenersOf(value)` is undefined for anything but an EventTarget.
module.exports = { Listeners, kUnstoppable, listenersOf: targets.find, targets };
