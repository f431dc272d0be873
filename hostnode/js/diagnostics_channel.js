'use strict';
// Named channels on which code publishes for whoever listens. Node's own libraries publish nothing here.

const { Promise, refuse, then } = require('engine/runtime');
const { invalidArgType } = require('internal/errors');
const { major } = require('internal/profile');
const { nextTick } = require('internal/scheduling');
const { validateFunction } = require('internal/validate');

const NODES_OWN =
  /^(tracing:)?(child_process|console|http2?|locks|module|net|node|process|udp|undici|worker_threads)([.:]|$)/;
const EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

const channels = new Map();

function reportingErrors(action) {
  try {
    action();
  } catch (error) {
    nextTick(() => {
      throw error;
    });
  }
}

class Channel {
  #subscribers = [];
  #stores = new Map();

  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  #refuseNodesOwn() {
    if (typeof this.name === 'string' && NODES_OWN.test(this.name)) refuse(`the diagnostics channel ${this.name}`);
  }

  get hasSubscribers() {
    return this.#subscribers.length + this.#stores.size > 0;
  }

  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#refuseNodesOwn();
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((each, i) => i !== index);
    return index >= 0;
  }

  bindStore(store, transform = (data) => data) {
    this.#refuseNodesOwn();
    this.#stores.set(store, transform);
  }

  unbindStore(store) {
    return this.#stores.delete(store);
  }

  publish(data) {
    for (const subscriber of this.#subscribers) reportingErrors(() => subscriber(data, this.name));
  }

  runStores(data, fn, thisArg, ...args) {
    let run = () => {
      this.publish(data);
      return Reflect.apply(fn, thisArg, args);
    };
    for (const [store, transform] of this.#stores) {
      const inner = run;
      run = () => {
        let enter = inner;
        reportingErrors(() => {
          const value = transform(data);
          enter = () => store.run(value, inner);
        });
        return enter();
      };
    }
    return run();
  }
}

function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  return channels.get(name) ?? new Channel(name);
}

class TracingChannel {
  constructor(source) {
    for (const event of EVENTS) {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${event}`) : source[event];
      Object.defineProperty(this, event, { value });
    }
  }

  get hasSubscribers() {
    return major < 20 ? undefined : EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(handlers) {
    for (const event of EVENTS) if (handlers[event]) this[event].subscribe(handlers[event]);
  }

  unsubscribe(handlers) {
    return EVENTS.filter((event) => handlers[event] && !this[event].unsubscribe(handlers[event])).length === 0;
  }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context, call) {
    return this.start.runStores(context, () => {
      try {
        return call();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(fn, context = {}, thisArg = undefined, ...args) {
    if (this.hasSubscribers === false) return Reflect.apply(fn, thisArg, args);
    return this.#trace(context, () => (context.result = Reflect.apply(fn, thisArg, args)));
  }

  tracePromise(fn, context = {}, thisArg = undefined, ...args) {
    if (this.hasSubscribers === false) return Reflect.apply(fn, thisArg, args);
    // Later releases treat thenables and rejections otherwise.
    if (major > 24) refuse('tracePromise with a subscriber after Node 24');
    const announce = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    const fulfilled = (result) => {
      context.result = result;
      announce();
      return result;
    };
    const rejected = (error) => {
      this.#fail(context, error);
      announce();
      return Promise.reject(error);
    };
    return this.#trace(context, () => then(Promise.resolve(Reflect.apply(fn, thisArg, args)), fulfilled, rejected));
  }

  traceCallback(fn, position = -1, context = {}, thisArg = undefined, ...args) {
    if (this.hasSubscribers === false) return Reflect.apply(fn, thisArg, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const tracer = this;
    args.splice(position, 1, function (...results) {
      if (results[0]) tracer.#fail(context, results[0]);
      else context.result = results[1];
      return tracer.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, results);
        } finally {
          tracer.asyncEnd.publish(context);
        }
      });
    });
    return this.#trace(context, () => Reflect.apply(fn, thisArg, args));
  }
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  tracingChannel: (source) => new TracingChannel(source),
};
