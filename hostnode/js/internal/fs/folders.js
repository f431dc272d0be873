'use strict';
// Operations that make, list and remove folders.

const native = require('native/fs');
const quirks = require('internal/quirks/io');
const { encodeName, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { SAME_REQUEST, isFailure, oneCall, runSync } = require('internal/fs/call');
const { isFolder, isLink, toDirent } = require('internal/fs/stats');
const { validateBoolean, validateObject } = require('internal/validate');

function mkdir(call, given, options) {
  const { recursive = false, mode } = typeof options === 'object' ? (options ?? {}) : { mode: options };
  const path = toPath(given);
  validateBoolean(recursive, 'options.recursive');
  const permissions = toMode(mode, 0o777);
  if (!recursive) return oneCall(() => native.mkdir(path, permissions));
  return function* work() {
    try {
      const first = yield* mkdirWithParents(path, permissions);
      return quirks.mkdirReturnsFirstFolder ? first : undefined;
    } catch (thrown) {
      throw isFailure(thrown) ? Object.assign(thrown, { syscall: 'mkdir', path }) : thrown;
    }
  };
}

function failureOf(work) {
  try {
    work();
    return undefined;
  } catch (thrown) {
    if (isFailure(thrown)) return thrown;
    throw thrown;
  }
}

// Node tries the deepest folder first, and comes back to it after its parent. Each try is a request, and so is the
// look at something that is there already. It returns the first folder that it made.
function* mkdirWithParents(deepest, mode) {
  const waiting = [deepest];
  let first;
  while (waiting.length > 0) {
    const path = waiting.pop();
    yield;
    const failure = failureOf(() => native.mkdir(path, mode));
    if (!failure) {
      first ??= path;
    } else if (failure.code === 'ENOENT' && path.lastIndexOf('/') > 0) {
      waiting.push(path, path.slice(0, path.lastIndexOf('/')));
    } else if (failure.code === 'ENOTDIR' || failure.code === 'EACCES') {
      throw failure;
    } else {
      yield;
      if (waiting.length > 0 && failureOf(() => native.stat(path))) {
        require('engine/runtime').refuse('a recursive fs.mkdir through a broken link');
      }
      if (!isFolder(native.stat(path))) throw failure;
    }
  }
  return first;
}

function mkdtemp(call, given, options) {
  const { encoding } = toOptions(options);
  const prefix = toPath(given, 'prefix');
  return oneCall(() => encodeName(native.mkdtemp(prefix), encoding));
}

function list(call, path) {
  const entries = native.readdir(path);
  call.charge('listing', entries.length);
  return entries;
}

function readdir(call, given, options) {
  const { encoding, recursive, withFileTypes } = toOptions(options);
  const path = toPath(given);
  const present = (entry, folder, name) =>
    withFileTypes ? toDirent(entry, encodeName(entry.name, encoding), folder) : encodeName(name, encoding);
  const strategy = recursive && quirks.recursiveReaddir[call.form];
  if (!strategy) {
    call.route = withFileTypes ? 'dirents' : 'converted';
    return oneCall(() => list(call, path).map((entry) => present(entry, path, entry.name)));
  }
  const tree = (caller) => () => listTree(caller, path, strategy, present);
  call.route = 'listTree';
  if (strategy !== 'blocking' || call.form !== 'callback') return tree(call);
  // There is no request to fail, so an error is thrown.
  call.outcome = runSync(call.name, tree, []);
  call.answersAtOnce = true;
  return undefined;
}

function* listTree(call, top, strategy, present) {
  const { join } = require('path');
  const results = [];
  const waiting = [{ path: top, relative: '' }];
  let isSideBySide = false;
  for (let listed = 0; waiting.length > 0; listed++) {
    const folder = strategy === 'newest folder first' ? waiting.pop() : waiting.shift();
    // With the oldest first, Node lists folders side by side.
    if (strategy === 'oldest folder first' && waiting.length > 0) isSideBySide = true;
    yield strategy === 'at once' && listed > 0 ? SAME_REQUEST : undefined;
    if (isSideBySide) native.coarsen();
    for (const entry of list(call, folder.path)) {
      if (isLink(entry)) require('engine/runtime').refuse('a symbolic link in a recursive fs.readdir');
      const relative = join(folder.relative, entry.name);
      results.push(present(entry, folder.path, relative));
      if (isFolder(entry)) waiting.push({ path: join(folder.path, entry.name), relative });
    }
  }
  return results;
}

function lstatIfPresent(path) {
  try {
    return native.lstat(path);
  } catch (thrown) {
    if (isFailure(thrown) && thrown.code === 'ENOENT') return undefined;
    throw thrown;
  }
}

// Each entry takes a request to look at it and one to remove it. A folder with entries takes two more, to list it
// and to try again, and its entries go side by side. It returns the longest chain of requests.
function removeNow(call, path, entry) {
  if (!isFolder(entry)) {
    native.unlink(path);
    return 2;
  }
  const children = native.readdir(path);
  call.charge('removal', children.length);
  const counts = children.map((child) => removeNow(call, `${path}/${child.name}`, child));
  native.rmdir(path);
  return children.length > 0 ? 4 + counts.reduce((most, count) => Math.max(most, count)) : 2;
}

// What is gone by the time of its removal is no error.
function* removeTree(call, path) {
  yield;
  const entry = lstatIfPresent(path);
  if (entry === undefined) return;
  yield;
  const failure = failureOf(() => (isFolder(entry) ? native.rmdir(path) : native.unlink(path)));
  if (failure?.code === 'ENOTEMPTY') {
    native.coarsen();
    call.idleRequests = removeNow(call, path, entry) - 2;
  } else if (failure && failure.code !== 'ENOENT') {
    throw failure;
  }
}

function rm(call, given, options = {}) {
  const path = toPath(given);
  call.route = 'removeTree';
  validateObject(options, 'options');
  const { force = false, recursive = false } = options;
  validateBoolean(recursive, 'options.recursive');
  validateBoolean(force, 'options.force');
  return function* work() {
    yield;
    const entry = force ? lstatIfPresent(path) : native.lstat(path);
    if (entry && isFolder(entry) && !recursive) call.fail(require('internal/fs/errors').isADirectory(path));
    else yield* removeTree(call, path);
  };
}

const RMDIR_DEPRECATION =
  'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
  'Use fs.rm(path, { recursive: true }) instead';

function rmdir(call, given, options) {
  const recursive = options?.recursive;
  if (recursive !== undefined && quirks.recursiveRmdir === 'removed') {
    throw require('internal/errors').invalidArgValue('options.recursive', recursive, 'is no longer supported');
  }
  const path = toPath(given);
  if (!recursive || quirks.recursiveRmdir !== 'deprecated') return oneCall(() => native.rmdir(path));
  require('internal/scheduling').warnOfDeprecation('DEP0147', RMDIR_DEPRECATION);
  return function* work() {
    yield;
    if (isFolder(call.form === 'promise' ? native.stat(path) : native.lstat(path))) {
      call.route = 'removeTree';
      return yield* removeTree(call, path);
    }
    yield;
    return native.rmdir(path);
  };
}

module.exports = { mkdir, mkdtemp, readdir, rm, rmdir };
