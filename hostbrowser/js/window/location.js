'use strict';
// location, which can move only within its page. https://html.spec.whatwg.org/multipage/nav-history-apis.html#location

const { refuse } = require('engine/runtime');
const { URL } = require('engine/url/url');
const site = require('native/site');
const { isListenedFor } = require('native/window');
const { singletonInterface } = require('window/singleton');

let current = new URL(site.url());

const withoutFragment = (url) => url.href.split('#')[0];

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
function navigate(text) {
  const next = URL.canParse(text, current.href) ? new URL(text, current.href) : undefined;
  if (!next?.href.includes('#') || withoutFragment(next) !== withoutFragment(current)) refuse('leaving the page');
  if (isListenedFor('popstate')) refuse('the popstate event');
  const fields = { oldURL: current.href, newURL: next.href };
  current = next;
  if (fields.oldURL === fields.newURL) return;
  require('internal/tasks').queueTask('dom-manipulation', 'hashchange event', () => {
    const { HashChangeEvent, fireAtWindow } = require('window/events');
    fireAtWindow(new HashChangeEvent('hashchange', fields));
  });
}

const SETTERS = {
  href: navigate,
  hash: (text) => navigate(text.startsWith('#') ? text : `#${text}`),
};

const members = {
  assign: (url) => navigate(`${url}`),
  replace: (url) => navigate(`${url}`),
  toString: () => current.href,
  valueOf: Object.prototype.valueOf,
};
for (const name of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  const set = (value) => (SETTERS[name] ?? (() => refuse('leaving the page')))(`${value}`);
  Object.defineProperty(members, name, {
    get: () => current[name],
    set: name === 'origin' ? undefined : set,
    configurable: true,
  });
}

const Location = singletonInterface('Location', 'location', members);

module.exports = { Location, location: Object.create(Location.prototype), origin: current.origin };
