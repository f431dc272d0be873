'use strict';
// Operations that make, list and remove folders.

const native = require('native/fs');
const quirks = require('internal/quirks/io');
const { encodeName, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { isFailure } = require('internal/fs/call');
const { isFolder, isLink, toDirent } = require('internal/fs/stats');
const { validateBoolean, validateObject } = require('internal/validate');

function mkdir(call, given, options) {
  const { recursive = false, mode } = typeof options === 'object' ? (options ?? {}) : { mode: options };
  const path = toPath(given);
  validateBoolean(recursive, 'options.recursive');
  if (!recursive) return native.mkdir(path, toMode(mode, 0o777));
  try {
    const first = mkdirWithParents(call, path, toMode(mode, 0o777));
    return quirks.mkdirReturnsFirstFolder ? first : undefined;
  } catch (thrown) {
    throw isFailure(thrown) ? Object.assign(thrown, { syscall: 'mkdir', path }) : thrown;
  }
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
function mkdirWithParents(call, deepest, mode) {
  const waiting = [deepest];
  let first;
  for (call.requests = 0; waiting.length > 0;) {
    const path = waiting.pop();
    call.requests++;
    const failure = failureOf(() => native.mkdir(path, mode));
    if (!failure) {
      first ??= path;
    } else if (failure.code === 'ENOENT' && path.lastIndexOf('/') > 0) {
      waiting.push(path, path.slice(0, path.lastIndexOf('/')));
    } else if (failure.code === 'ENOTDIR' || failure.code === 'EACCES') {
      throw failure;
    } else {
      call.requests++;
      if (waiting.length > 0 && failureOf(() => native.stat(path))) {
        require('engine/runtime').refuse('a recursive fs.mkdir through a broken link');
      }
      if (!isFolder(native.stat(path))) throw failure;
    }
  }
  return first;
}

function mkdtemp(call, prefix, options) {
  const { encoding } = toOptions(options);
  return encodeName(native.mkdtemp(toPath(prefix, 'prefix')), encoding);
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
  if (strategy) return listTree(call, path, strategy, present);
  call.route = withFileTypes ? 'dirents' : 'converted';
  return list(call, path).map((entry) => present(entry, path, entry.name));
}

function listTree(call, top, strategy, present) {
  const { join } = require('path');
  const results = [];
  const waiting = [{ path: top, relative: '' }];
  call.route = 'listTree';
  if (strategy === 'blocking' && call.form === 'callback') {
    call.requests = 0;
    call.answersAtOnce = true;
    // There is no request to fail, so an error is thrown.
    require('internal/fs/call').runSync(call.name, () => native.readdir(top), []);
  }
  for (let listed = 1; waiting.length > 0; listed++) {
    const folder = strategy === 'newest folder first' ? waiting.pop() : waiting.shift();
    if (strategy === 'oldest folder first' || strategy === 'newest folder first') call.requests = listed;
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
// and to try again, and its entries go side by side.
function countRemovals(call, path, entry) {
  const children = isFolder(entry) ? native.readdir(path) : [];
  call.charge('removal', children.length);
  const counts = children.map((child) => countRemovals(call, `${path}/${child.name}`, child));
  const longest = counts.reduce((most, count) => Math.max(most, count), 0);
  return children.length > 0 ? 4 + longest : 2;
}

function removeNow(path, entry) {
  if (entry === undefined) return;
  if (!isFolder(entry)) {
    native.unlink(path);
    return;
  }
  for (const child of native.readdir(path)) removeNow(`${path}/${child.name}`, child);
  native.rmdir(path);
}

function removeTree(call, path, entry) {
  call.andThen(1 + (entry ? countRemovals(call, path, entry) : 1), () => removeNow(path, lstatIfPresent(path)));
}

function rm(call, given, options = {}) {
  const path = toPath(given);
  call.route = 'removeTree';
  validateObject(options, 'options');
  const { force = false, recursive = false } = options;
  validateBoolean(recursive, 'options.recursive');
  validateBoolean(force, 'options.force');
  const entry = force ? lstatIfPresent(path) : native.lstat(path);
  if (entry && isFolder(entry) && !recursive) call.fail(require('internal/fs/errors').isADirectory(path));
  else removeTree(call, path, entry);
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
  if (recursive && quirks.recursiveRmdir === 'deprecated') {
    require('internal/scheduling').warnOfDeprecation('DEP0147', RMDIR_DEPRECATION);
    const entry = call.form === 'promise' ? native.stat(path) : native.lstat(path);
    if (!isFolder(entry)) return call.andThen(2, () => native.rmdir(path));
    call.route = 'removeTree';
    return removeTree(call, path, native.lstat(path));
  }
  return native.rmdir(path);
}

module.exports = { mkdir, mkdtemp, readdir, rm, rmdir };
