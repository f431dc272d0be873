'use strict';
// What a bundler adds to join CommonJS and ES modules.

const { create, defineProperty, getOwnPropertyNames, keys } = Object;

function forward(target, source, names) {
  for (const name of names) defineProperty(target, name, { get: () => source[name], enumerable: true });
  return target;
}

// Code that was compiled from an ES module says so, and has a default export of its own.
function asNamespace(exports) {
  const namespace = create(null);
  const isCompiled = Boolean(exports?.__esModule);
  if (!isCompiled) defineProperty(namespace, 'default', { value: exports, enumerable: true });
  const names = Object(exports) === exports ? getOwnPropertyNames(exports) : [];
  const isExport = (name) => (name === 'default' ? isCompiled : name !== '__esModule');
  return forward(namespace, exports, names.filter(isExport));
}

const asExports = (namespace) => forward(defineProperty({}, '__esModule', { value: true }), namespace, keys(namespace));

function addStyleSheet(text) {
  const { document } = globalThis;
  if (!document) return;
  const style = document.createElement('style');
  style.textContent = text;
  document.head.append(style);
}

const env = (mode) => ({
  BASE_URL: '/',
  DEV: mode === 'development',
  MODE: mode,
  PROD: mode === 'production',
  SSR: false,
});

module.exports = { asNamespace, asExports, addStyleSheet, env, newModule: () => ({ exports: {} }) };
