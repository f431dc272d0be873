'use strict';
// The callback and synchronous forms of the operations in internal/fs.

const quirks = require('internal/quirks/io');
const operations = require('internal/fs/operations');
const { toCallback } = require('internal/fs/arguments');
const { runSync, runWithCallback } = require('internal/fs/call');
const { kResultNames, promisify } = require('internal/util/callbacks');

const fs = exports;

// How many arguments come before the callback, at the least.
const REQUIRED_ARGUMENTS = { writeFile: 2, appendFile: 2, rename: 2, symlink: 2, copyFile: 2, write: 2 };

const withBuffer = ({ failed, outcome, buffer }) => [failed ? outcome : null, failed ? 0 : outcome, buffer];
const ANSWERS = { read: withBuffer, write: withBuffer };

const named = (name, fn) => Object.defineProperty(fn, 'name', { value: name });

function callbackForm(name, operation) {
  return named(name, (...args) => {
    while (args.length > 0 && args[args.length - 1] === undefined) args.pop();
    const required = REQUIRED_ARGUMENTS[name] ?? 1;
    const found = args.map((value) => typeof value).lastIndexOf('function');
    const index = found >= required ? found : Math.max(args.length - 1, required);
    runWithCallback(name, operation, args.slice(0, index), toCallback(args[index]), ANSWERS[name]);
  });
}

const syncForm = (name, operation) => named(`${name}Sync`, (...args) => runSync(name, operation, args));

for (const name of Object.keys(operations)) {
  fs[name] = callbackForm(name, operations[name]);
  fs[`${name}Sync`] = syncForm(name, operations[name]);
}

const nativeRealpath = (...args) => require('internal/fs/entries').nativeRealpath(...args);
fs.realpath.native = callbackForm('realpath', nativeRealpath);
fs.realpathSync.native = syncForm('realpath', nativeRealpath);

Object.defineProperty(fs.read, kResultNames, { value: ['bytesRead', 'buffer'] });
Object.defineProperty(fs.write, kResultNames, { value: ['bytesWritten', 'buffer'] });

function rethrow(error) {
  if (error) throw error;
}

fs.close = function close(fd, callback = quirks.closeCallbackIsOptional ? rethrow : undefined) {
  runWithCallback('close', operations.close, [fd], toCallback(callback));
};

function exists(path, callback) {
  toCallback(callback);
  try {
    runWithCallback('exists', operations.access, [path], callback, ({ failed }) => [!failed]);
  } catch {
    callback(false);
  }
}

fs.exists = Object.defineProperty(exists, promisify.custom, {
  value: named('exists', (path) => new (require('engine/runtime').Promise)((resolve) => exists(path, resolve))),
});

fs.existsSync = function existsSync(path) {
  try {
    runSync('exists', operations.access, [path]);
    return true;
  } catch {
    return false;
  }
};

fs.createReadStream = named('createReadStream', (path, options) => new fs.ReadStream(path, options));
fs.createWriteStream = named('createWriteStream', (path, options) => new fs.WriteStream(path, options));

// A read changes nothing, so that two callbacks that make one do not conflict.
function defineLazily(name, get, enumerable = true) {
  const set = (value) => Object.defineProperty(fs, name, { value, writable: true });
  Object.defineProperty(fs, name, { enumerable, configurable: true, get, set });
}

defineLazily('Dirent', () => require('internal/fs/stats').Dirent);
defineLazily('Stats', () => require('internal/fs/stats').Stats);
defineLazily('ReadStream', () => require('internal/fs/streams').ReadStream);
defineLazily('WriteStream', () => require('internal/fs/streams').WriteStream);
defineLazily('constants', () => require('internal/fs/constants'));
defineLazily('promises', () => require('fs/promises'));

function accessMode(name) {
  const message = `fs.${name} is deprecated, use fs.constants.${name} instead`;
  if (quirks.accessModesWarn) require('internal/scheduling').warnOfDeprecation('DEP0176', message);
  return fs.constants[name];
}

for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK'])
  defineLazily(name, () => accessMode(name), !quirks.accessModesWarn);
