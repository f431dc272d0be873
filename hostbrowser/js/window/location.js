'use strict';
// location, which can move only within its page. https://html.spec.whatwg.org/multipage/nav-history-apis.html#location

const { refuse } = require('engine/runtime');
const { URL } = require('engine/url/url');
const { currentUrl, navigate } = require('window/session');
const { singletonInterface } = require('window/singleton');

const SETTERS = {
  href: navigate,
  hash(text) {
    const { href } = new URL(text.startsWith('#') ? text : `#${text}`, currentUrl().href);
    if (href !== currentUrl().href) navigate(href);
  },
};

const members = {
  assign: (url) => navigate(`${url}`),
  replace: (url) => navigate(`${url}`, true),
  toString: () => currentUrl().href,
  valueOf: Object.prototype.valueOf,
};
for (const name of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  const set = (value) => (SETTERS[name] ?? (() => refuse('leaving the page')))(`${value}`);
  Object.defineProperty(members, name, {
    get: () => currentUrl()[name],
    set: name === 'origin' ? undefined : set,
    configurable: true,
  });
}

const Location = singletonInterface('Location', 'location', members);

module.exports = { Location, location: Object.create(Location.prototype), origin: currentUrl().origin };
