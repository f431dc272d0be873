'use strict';
// The module module. Its hooks into the loaders are not modelled.

const { refuse } = require('engine/runtime');
const { invalidArgValue } = require('internal/errors');
const loader = require('native/loader');

function Module() {
  refuse('new Module()');
}

function pathOf(filename) {
  if (typeof filename === 'string' && filename.startsWith('/')) return filename;
  try {
    return require('url').fileURLToPath(filename);
  } catch {
    throw invalidArgValue('filename', filename, 'must be a file URL object, file URL string, or absolute path string');
  }
}

Module.createRequire = function createRequire(filename) {
  return loader.requireFrom(pathOf(filename));
};

Module.isBuiltin = function isBuiltin(name) {
  return typeof name === 'string' && loader.isBuiltin(name);
};

Module.Module = Module;

module.exports = Module;
