'use strict';
// The events that the browser itself fires.

const { Event, events } = require('engine/event');
const { dispatch } = require('engine/event-target');
const dom = require('native/dom');

// The window's events that name the document as their target.
const ABOUT_THE_DOCUMENT = ['load', 'pageshow'];

// Returns false if a listener cancelled the event. `prepare` gets the event first.
function fireEvent(target, Class, type, options, prepare = undefined) {
  if (!dom.isListenedFor(type) && type !== 'click') return true;
  const event = new Class(type, options);
  events.of(event).isTrusted = true;
  prepare?.(event);
  return dispatch(target, event, target === globalThis && ABOUT_THE_DOCUMENT.includes(type) ? dom.document() : target);
}

class PageTransitionEvent extends Event {
  get persisted() {
    return false;
  }
}

// A null target is the window.
function fire(target, type, bubbles) {
  require('window');
  fireEvent(target ?? globalThis, type === 'pageshow' ? PageTransitionEvent : Event, type, { bubbles });
}

module.exports = { fire, fireEvent };
