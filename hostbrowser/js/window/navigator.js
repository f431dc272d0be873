'use strict';
// navigator, as far as it is the same on every machine that evloop pretends to be.

const { cpus, isWorker } = require('native/window');
const { singletonInterface } = require('window/singleton');

const CONSTANTS = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  product: 'Gecko',
  language: 'en-US',
  onLine: true,
  cookieEnabled: true,
  hardwareConcurrency: cpus,
};

const ASSUMPTIONS = {
  language: 'the locale is en-US',
  hardwareConcurrency: `the machine has ${cpus} processors (--cpus)`,
};

function read(key, value) {
  if (key in ASSUMPTIONS) require('engine/made-up').assume(ASSUMPTIONS[key]);
  return value;
}

const members = {};
for (const [key, value] of Object.entries(CONSTANTS)) {
  Object.defineProperty(members, key, { get: () => read(key, value), configurable: true });
}

const name = isWorker ? 'WorkerNavigator' : 'Navigator';
const Navigator = singletonInterface(name, 'navigator', members);

module.exports = { [name]: Navigator, navigator: Object.create(Navigator.prototype) };
