'use strict';
// url.parse, for a request's target and for plain http and ws URLs, and url.format of its results.

const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/libraries');

const ORIGIN =
  /^(https?:|wss?:)\/\/(?:([\w.:-]+)@)?([a-z\d_-]{1,63}(?:\.[a-z\d_-]{1,63})*)(?::(\d{1,4}|[1-5]\d{4}))?(?=[/?#]|$)/i;
// Only characters that the parser neither escapes nor trims.
const TARGET = /^(\/[^?#]*)?(\?[^#]*)?(#.*)?$/;
const PLAIN = /^[\w!#$%&()*+,./:;=?@[\]~-]+$/;
const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');

function Url() {
  for (const field of FIELDS) this[field] = null;
}

for (const name of ['parse', 'resolve', 'resolveObject', 'parseHost']) {
  Url.prototype[name] = () => refuse(`${name} of a legacy URL object`);
}

const SLASHED = /^(https?|ftp|gopher|file|wss?):$/;
const withPrefix = (prefix, text) => (text && !text.startsWith(prefix) ? prefix + text : text);

function formatLegacy({ auth, hash, host, hostname, pathname, port, protocol, query, search, slashes }) {
  if (auth && !/^[\w.:-]+$/.test(auth)) refuse('url.format with credentials that need escapes');
  const scheme = protocol && !protocol.endsWith(':') ? `${protocol}:` : protocol || '';
  const name = hostname?.includes(':') && !hostname.startsWith('[') ? `[${hostname}]` : hostname;
  const place = host || (name && (port ? `${name}:${port}` : name)) || '';
  let authority = place && auth ? `${auth}@${place}` : place;
  let path = (pathname || '').replace(/[#?]/g, encodeURIComponent);
  if (slashes || (authority && SLASHED.test(scheme))) [authority, path] = [`//${authority}`, withPrefix('/', path)];
  else if (scheme === 'file:') authority = '//';
  const fields = search || (typeof query === 'object' && query !== null ? require('querystring').stringify(query) : '');
  return scheme + authority + path + withPrefix('?', fields.replace(/#/g, '%23')) + withPrefix('#', hash || '');
}

Url.prototype.format = function format() {
  return formatLegacy(this);
};

const DEPRECATION =
  '`url.parse()` behavior is not standardized and prone to errors that have security implications. ' +
  'Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.';

// Returns the origin as it is written in href.
function setOrigin(url, [, scheme, auth = null, name, port = null]) {
  const [protocol, hostname] = [scheme.toLowerCase(), name.toLowerCase()];
  const host = port === null ? hostname : `${hostname}:${port}`;
  Object.assign(url, { protocol, slashes: true, auth, host, port, hostname });
  return `${protocol}//${auth === null ? '' : `${auth}@`}${host}`;
}

function parse(text, parsesQuery) {
  if (quirks.legacyUrlWarns) require('internal/scheduling').warnOfDeprecation('DEP0169', DEPRECATION);
  require('internal/validate').validateString(text, 'url');
  const origin = ORIGIN.exec(text);
  const target = PLAIN.test(text) && !text.startsWith('//') && TARGET.exec(text.slice(origin?.[0].length));
  if (!target) refuse('url.parse of this kind of URL');
  const url = new Url();
  const start = origin ? setOrigin(url, origin) : '';
  const [, pathname = origin && '/', search = null, hash = null] = target;
  const path = (pathname ?? '') + (search ?? '');
  const query = parsesQuery ? require('querystring').parse(search?.slice(1)) : (search?.slice(1) ?? null);
  return Object.assign(url, { hash, search, query, pathname, path: path || null, href: start + path + (hash ?? '') });
}

module.exports = { Url, formatLegacy, parse };
