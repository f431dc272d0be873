'use strict';
// history, within the page. https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface

const { refuse } = require('engine/runtime');
const { URL } = require('engine/url/url');
const { defineInspect, defineInterface } = require('engine/web-interface');
const { checkCalls } = require('internal/bindings');
const { addEntry, currentUrl, session, traverse } = require('window/session');

// Browsers ignore or reject a flood of changes.
const MOST_CHANGES = 100;

let changes = 0;
let scrollRestoration = 'auto';

function change(member, state, reference) {
  if (++changes > MOST_CHANGES) refuse(`more than ${MOST_CHANGES} changes to the history`);
  const payload = require('messaging/transfer').payloadOf(['History', member], state);
  const { href, origin } = currentUrl();
  const text = `${reference ?? ''}` || href;
  if (!URL.canParse(text, href) || new URL(text, href).origin !== origin) refuse(`history.${member} to another origin`);
  addEntry(new URL(text, href), payload, member === 'replaceState');
}

class History {
  constructor() {
    throw require('host/errors').illegalConstructor('History');
  }

  get length() {
    return refuse('history.length, which counts the pages before this one');
  }

  get scrollRestoration() {
    return scrollRestoration;
  }

  set scrollRestoration(value) {
    if (value === 'auto' || value === 'manual') scrollRestoration = value;
  }

  get state() {
    return session.state;
  }

  pushState(state, _title, url = undefined) {
    change('pushState', state, url);
  }

  replaceState(state, _title, url = undefined) {
    change('replaceState', state, url);
  }

  go(delta = 0) {
    traverse(delta | 0);
  }

  back() {
    traverse(-1);
  }

  forward() {
    traverse(1);
  }
}

defineInterface(History);
checkCalls(History);
defineInspect(History, () => refuse('printing the whole history object'));

module.exports = { History, history: Object.create(History.prototype) };
