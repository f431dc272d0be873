'use strict';
// navigator, as far as it is the same on every machine that evloop pretends to be.

const { singletonInterface } = require('window/singleton');

const CONSTANTS = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  product: 'Gecko',
  language: 'en-US',
  onLine: true,
  cookieEnabled: true,
};

const members = {};
for (const [name, value] of Object.entries(CONSTANTS)) {
  Object.defineProperty(members, name, { get: () => value, configurable: true });
}

const Navigator = singletonInterface('Navigator', 'navigator', members);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
