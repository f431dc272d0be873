'use strict';
// Operations on one name in a folder.

const native = require('native/fs');
const quirks = require('internal/quirks/io');
const { encodeName, toOptions, toPath } = require('internal/fs/arguments');
const { SAME_REQUEST, isFailure, oneCall } = require('internal/fs/call');

const stats = () => require('internal/fs/stats');

const COPYFILE_EXCL = 1;

function toSmallMode(given) {
  const mode = given ?? 0;
  if (quirks.accessModeError === 'system' || (typeof mode === 'number' && mode >= 0 && mode < 8)) return mode >>> 0;
  const errors = require('internal/errors');
  if (typeof mode !== 'number')
    throw errors.coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (quirks.accessModeError === 'long') throw errors.outOfRange('mode', '>= 0 && <= 7', mode);
  throw errors.coded(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
}

function describe(call, lookUp, given, options, canReturnNothing) {
  call.route = 'stat';
  const [path, toStats] = [toPath(given), stats().converter(options)];
  const returnsNothing = canReturnNothing && options?.throwIfNoEntry === false;
  return oneCall(() => {
    try {
      return toStats(lookUp(path));
    } catch (thrown) {
      const isAbsent =
        isFailure(thrown) && (thrown.code === 'ENOENT' || (thrown.code === 'ENOTDIR' && quirks.notAFolderIsNoEntry));
      if (isAbsent && returnsNothing) return undefined;
      throw thrown;
    }
  });
}

const stat = (call, path, options) =>
  describe(call, native.stat, path, options, quirks.statCanReturnNothing[call.form]);

const lstat = (call, path, options) =>
  describe(call, native.lstat, path, options, call.form === 'sync' && quirks.statCanReturnNothing.sync);

// For arguments that are checked already.
const callOf = (make, ...args) => oneCall(() => make(...args));

const findingName = (find) => (call, given, options) => {
  const { encoding } = toOptions(options);
  const path = toPath(given);
  return oneCall(() => encodeName(find(path), encoding));
};

const nativeRealpath = findingName(native.realpath);

// Outside fs.promises, Node takes a request to look at each name, and two more to follow a link.
function realpath(call, given, options) {
  if (call.form === 'promise') return nativeRealpath(call, given, options);
  const { encoding } = toOptions(options);
  const { resolve } = require('path');
  const whole = resolve(native.dir, toPath(typeof given === 'object' ? given : String(given)));
  return function* work() {
    const seen = new Set();
    let names = whole.split('/');
    for (let count = 2; count <= names.length; count++) {
      const path = names.slice(0, count).join('/');
      if (path === '/' || seen.has(path)) continue;
      yield;
      if (!stats().isLink(native.lstat(path))) {
        seen.add(path);
        continue;
      }
      yield;
      native.stat(path);
      yield;
      names = resolve(path, '..', native.readlink(path), ...names.slice(count)).split('/');
      count = 1;
    }
    return encodeName(names.join('/'), encoding);
  };
}

function copyFile(call, from, to, mode) {
  const args = [toPath(from, 'src'), toPath(to, 'dest'), (toSmallMode(mode) & COPYFILE_EXCL) !== 0];
  return function* work() {
    yield;
    const copy = native.beginCopy(...args);
    yield SAME_REQUEST;
    call.charge('byte', copy());
  };
}

module.exports = {
  access: (call, path, mode) => callOf(native.access, toPath(path), toSmallMode(mode)),
  copyFile,
  lstat,
  nativeRealpath,
  readlink: findingName(native.readlink),
  realpath,
  rename: (call, from, to) => callOf(native.rename, toPath(from, 'oldPath'), toPath(to, 'newPath')),
  stat,
  symlink: (call, target, path) => callOf(native.symlink, toPath(target, 'target'), toPath(path)),
  unlink: (call, path) => callOf(native.unlink, toPath(path)),
};
