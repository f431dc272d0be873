'use strict';
// How each browser words the errors of starting a worker and of importScripts.

const { DOMException } = require('engine/dom-exception');
const { within } = require('host/web-errors');
const profile = require('native/profile');

const CONSTRUCTOR = ['Worker'];
const IMPORT_SCRIPTS = ['WorkerGlobalScope', 'importScripts'];

const WORDINGS = {
  chromium: {
    workerUrl: (url) => `'${url}' is not a valid URL.`,
    importUrl: (url) => `The URL '${url}' is invalid.`,
    type: (type) =>
      "Failed to read the 'type' property from 'WorkerOptions': " +
      `The provided value '${type}' is not a valid enum value of type WorkerType.`,
    otherOrigin: (url, origin) => `Script at '${url}' cannot be accessed from origin '${origin}'.`,
    inModule: "Module scripts don't support importScripts().",
    notLoaded: (url) => within(IMPORT_SCRIPTS, `The script at '${url}' failed to load.`),
    notParsed: (message) => within(IMPORT_SCRIPTS, message),
    failureIsCancelable: true,
  },
  firefox: {
    workerUrl: (url) => `Failed to load worker script at "${url}"`,
    importUrl: (url) => `Failed to load worker script at "${url}"`,
    type: (type) =>
      `'${type}' (value of 'type' member of WorkerOptions) is not a valid value for enumeration WorkerType.`,
    inModule: 'Using `ImportScripts` inside a Module Worker is disallowed.',
    notLoaded: () => 'A network error occurred.',
    notParsed: (message) => message,
  },
};

const words = WORDINGS[profile.name];

module.exports = {
  invalidWorkerUrl: (url) => new DOMException(within(CONSTRUCTOR, words.workerUrl(url)), 'SyntaxError'),
  invalidType: (type) => new TypeError(within(CONSTRUCTOR, words.type(type))),
  // Where this is undefined, the worker fails to load instead.
  otherOrigin: (url, origin) =>
    words.otherOrigin && new DOMException(within(CONSTRUCTOR, words.otherOrigin(url, origin)), 'SecurityError'),
  invalidImportUrl: (url) => new DOMException(within(IMPORT_SCRIPTS, words.importUrl(url)), 'SyntaxError'),
  importInModule: () => new TypeError(within(IMPORT_SCRIPTS, words.inModule)),
  notLoaded: (url) => new DOMException(words.notLoaded(url), 'NetworkError'),
  notParsed: (message) => new SyntaxError(words.notParsed(message)),
  failureIsCancelable: words.failureIsCancelable,
};
