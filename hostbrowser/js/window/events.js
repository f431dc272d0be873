'use strict';
// The events that are about the window as a whole.

const { Event, events } = require('engine/event');
const { dispatchTrusted } = require('engine/event-target');
const { defineGetters, defineInterface } = require('engine/web-interface');
const { doubt } = require('native/loop');

// `defaults` holds each member of the interface's options. The browser's own code may add `guessed`, which lists the
// members that a browser may fill otherwise.
function eventInterface(name, defaults) {
  const Class = class extends Event {
    constructor(type, options = undefined) {
      if (arguments.length === 0) throw require('host/errors').tooFewArguments([name], 1, 0);
      super(type, options);
      events.of(this).guessed = options?.guessed;
      for (const [key, fallback] of Object.entries(defaults)) {
        const given = options?.[key];
        const convert = { string: String, number: Number }[typeof fallback] ?? ((value) => value);
        events.of(this)[key] = given === undefined ? fallback : convert(given);
      }
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  function read(state, key) {
    if (state.guessed?.includes(key)) doubt(`the ${key} of this ${name} is read, which a browser may give otherwise`);
    return state[key];
  }
  for (const key of Object.keys(defaults)) defineGetters(Class, { [key]: (event) => read(events.of(event), key) });
  defineInterface(Class);
  return Class;
}

// Returns false if a listener cancelled the event.
function fireAtWindow(event) {
  require('window');
  return dispatchTrusted(globalThis, event);
}

module.exports = {
  ErrorEvent: eventInterface('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  HashChangeEvent: eventInterface('HashChangeEvent', { oldURL: '', newURL: '' }),
  PopStateEvent: eventInterface('PopStateEvent', { state: null, hasUAVisualTransition: false }),
  PromiseRejectionEvent: eventInterface('PromiseRejectionEvent', { promise: undefined, reason: undefined }),
  fireAtWindow,
};
