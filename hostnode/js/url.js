'use strict';
// The url module: the WHATWG classes and file URLs. Of the legacy API it has parse and format.

const { refuse } = require('engine/runtime');
const { coded, invalidArgType } = require('internal/errors');
const { Url, formatLegacy, parse } = require('internal/legacy-url');
const quirks = require('internal/quirks/libraries');
const { percentEncode } = require('engine/url/percent');
const { URLSearchParams } = require('engine/url/search-params');
const { URL } = require('engine/url/url');
const { validateString } = require('internal/validate');

function pathToFileURL(path, options = undefined) {
  validateString(path, 'path');
  if (options?.windows) refuse('url.pathToFileURL for Windows');
  const resolved = require('path').resolve(path);
  const url = new URL('file://');
  url.pathname = percentEncode(resolved, quirks.fileUrlEscapes) + (path.endsWith('/') && resolved !== '/' ? '/' : '');
  return url;
}

function fileURLToPath(input, options = undefined) {
  if (options?.windows) refuse('url.fileURLToPath for Windows');
  const url = typeof input === 'string' ? new URL(input) : input;
  if (!url?.href || !url.protocol) throw invalidArgType('path', ['string', 'URL'], input);
  if (url.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname !== '') {
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  if (/%2f/i.test(url.pathname)) {
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(url.pathname);
}

function format(url, options = undefined) {
  if (url instanceof URL) return options === undefined ? url.href : refuse('url.format with options');
  if (typeof url === 'string') return parse(url).href;
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', ['Object', 'string'], url);
  return formatLegacy(url);
}

module.exports = { Url, parse, format, URL, URLSearchParams, pathToFileURL, fileURLToPath };
