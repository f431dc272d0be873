'use strict';
// Node's NodeEventTarget: an EventTarget whose listeners can also be added with on(), and then get a plain value.

const { targets } = require('engine/event-listeners');
const { CustomEvent, EventTarget, dispatch } = require('engine/event-target');
const services = require('host/services');

// The plain value of each event that has one.
const values = new WeakMap();
const { addEventListener, removeEventListener } = EventTarget.prototype;

const messageEvent = (data, ports) => new (require('engine/message-event').MessageEvent)('message', { data, ports });

const adapterOf = (target, type, listener) =>
  targets
    .of(target)
    .callbacks(type)
    .find((callback) => callback.listener === listener);

function add(target, type, listener, once) {
  if (typeof listener !== 'function') {
    addEventListener.call(target, type, listener, { once });
  } else if (adapterOf(target, type, listener) === undefined) {
    const adapter = (event) => listener.call(target, values.has(event) ? values.get(event) : event);
    addEventListener.call(target, type, Object.assign(adapter, { listener }), { once });
  }
  return target;
}

// makeEvent() is called only if a listener needs the event.
function emitHybrid(target, type, value, makeEvent) {
  const listeners = targets.of(target);
  if (listeners.callbacks(type).some((callback) => callback.listener === undefined)) {
    const event = makeEvent();
    values.set(event, value);
    dispatch(target, event);
    return;
  }
  listeners.forEach(type, (entry) => {
    if (entry.once) listeners.remove(entry);
    services.runListener(entry, () => {
      const { callback } = entry;
      const result = callback.listener ? callback.listener.call(target, value) : callback.call(target, makeEvent());
      if (typeof result?.then === 'function') result.then(undefined, (error) => void services.reportError(error));
    });
  });
}

class NodeEventTarget extends EventTarget {
  setMaxListeners(limit) {
    targets.of(this).setLimit(limit);
  }

  getMaxListeners() {
    return targets.of(this).limit;
  }

  eventNames() {
    return targets.of(this).types();
  }

  listenerCount(type) {
    return targets.of(this).callbacks(`${type}`).length;
  }

  off(type, listener) {
    removeEventListener.call(this, type, adapterOf(this, type, listener) ?? listener);
    return this;
  }

  removeListener(type, listener) {
    return this.off(type, listener);
  }

  on(type, listener) {
    return add(this, type, listener, false);
  }

  addListener(type, listener) {
    return add(this, type, listener, false);
  }

  emit(type, value) {
    const hadListeners = this.listenerCount(type) > 0;
    emitHybrid(this, type, value, () =>
      type === 'message' ? messageEvent(value) : new CustomEvent(type, { detail: value }),
    );
    return hadListeners;
  }

  once(type, listener) {
    return add(this, type, listener, true);
  }

  // As in Node, this leaves a port started and referenced.
  removeAllListeners(type) {
    const listeners = targets.of(this);
    for (const each of type === undefined ? listeners.types() : [`${type}`]) listeners.forget(each);
    return this;
  }
}

module.exports = { NodeEventTarget, emitHybrid, messageEvent };
