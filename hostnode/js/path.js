'use strict';
// POSIX paths.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/libraries');
const { validateString } = require('internal/validate');

function isAbsolute(path) {
  validateString(path, 'path');
  return path.startsWith('/');
}

// The names along a path, with `.` and `..` worked out as far as they can be.
function segmentsOf(path) {
  const segments = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name !== '..') segments.push(name);
    else if (segments.length > 0 && segments[segments.length - 1] !== '..') segments.pop();
    else if (!isAbsolute(path)) segments.push(name);
  }
  return segments;
}

function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const body = segmentsOf(path).join('/');
  if (root && !body) return root;
  return root + (body || '.') + (path.endsWith('/') ? '/' : '');
}

function resolve(...paths) {
  let resolved = '';
  for (let i = paths.length - 1; i >= 0 && !isAbsolute(resolved); i--) {
    validateString(paths[i], quirks.resolveErrorNamesIndex ? `paths[${i}]` : 'path');
    if (paths[i] !== '') resolved = `${paths[i]}/${resolved}`;
  }
  return `/${segmentsOf(isAbsolute(resolved) ? resolved : `${process.cwd()}/${resolved}`).join('/')}`;
}

function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  return normalize(paths.filter(Boolean).join('/'));
}

function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [start, end] = [from, to].map((path) => segmentsOf(resolve(path)));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

// Splits at the slash before the last name. The folder keeps that slash.
function splitLast(path) {
  validateString(path, 'path');
  let end = path.length;
  while (path[end - 1] === '/') end--;
  if (end === 0) return [path.slice(0, 1), ''];
  const start = path.lastIndexOf('/', end - 1) + 1;
  return [path.slice(0, start), path.slice(start, end)];
}

function dirname(path) {
  const [folder] = splitLast(path);
  if (folder === '/' || folder === '//') return folder;
  return folder.slice(0, -1) || '.';
}

function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, quirks.basenameSuffixName);
  const [, base] = splitLast(path);
  if (suffix === path) return '';
  // Node keeps the trailing slashes of a name that runs out in the middle of the suffix.
  if (suffix && suffix.length <= path.length && suffix !== base && suffix.endsWith(base)) {
    return path.slice(path.lastIndexOf(base || path));
  }
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

function extname(path) {
  const [, base] = splitLast(path);
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

function parse(path) {
  const [folder, base] = splitLast(path);
  const root = isAbsolute(path) ? '/' : '';
  const ext = extname(base);
  return { root, dir: folder.slice(0, -1) || root, base, ext, name: base.slice(0, base.length - ext.length) };
}

function format(parts) {
  require('internal/validate').validateObject(parts, 'pathObject');
  const dot = quirks.formatAddsMissingDot && parts.ext && parts.ext[0] !== '.' ? '.' : '';
  const base = parts.base || `${parts.name || ''}${dot}${parts.ext || ''}`;
  const folder = parts.dir || parts.root;
  if (!folder) return base;
  return folder === parts.root ? `${folder}${base}` : `${folder}/${base}`;
}

const toNamespacedPath = (path) => path;
const functions = { resolve, normalize, isAbsolute, join, relative, toNamespacedPath, dirname, basename, extname };
const posix = { ...functions, format, parse, sep: '/', delimiter: ':', _makeLong: toNamespacedPath };
const win32 = { sep: '\\', delimiter: ';' };
for (const name of [...Object.keys(posix), 'matchesGlob']) win32[name] ??= () => refuse(`path.win32.${name}`);
for (const flavour of [posix, win32]) Object.assign(flavour, { win32, posix });

module.exports = posix;
