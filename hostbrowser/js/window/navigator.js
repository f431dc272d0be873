'use strict';
// navigator, as far as it is the same on every machine that evloop pretends to be.

const { cpus, isWorker } = require('native/window');
const { name: browser } = require('native/profile');
const { singletonInterface } = require('window/singleton');

const CHROME = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36';
const RELEASES = {
  chromium: { userAgent: `Mozilla/${CHROME}`, appVersion: CHROME },
  firefox: {
    userAgent: 'Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0',
    appVersion: '5.0 (X11)',
  },
};
const ON_LINUX = 'the browser is Chromium 156 or Firefox 153, on Linux without a touch screen';

// https://wicg.github.io/is-input-pending/
const scheduling = { isInputPending: () => require('native/input').isPending() };

const ONLY_OF_PAGES = {
  chromium: { maxTouchPoints: 0, scheduling, vendor: 'Google Inc.' },
  firefox: { maxTouchPoints: 0, vendor: '' },
};

const CONSTANTS = {
  ...RELEASES[browser],
  ...(isWorker ? {} : ONLY_OF_PAGES[browser]),
  platform: 'Linux x86_64',
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  product: 'Gecko',
  language: 'en-US',
  onLine: true,
  cookieEnabled: true,
  hardwareConcurrency: cpus,
};

const ASSUMPTIONS = {
  appVersion: ON_LINUX,
  maxTouchPoints: ON_LINUX,
  platform: ON_LINUX,
  userAgent: ON_LINUX,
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
