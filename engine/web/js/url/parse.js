'use strict';
// The URL parser, for all but exotic hosts and Windows drive letters. https://url.spec.whatwg.org/#url-parsing
// A record is { scheme, username, password, host, port, path, query, fragment }. Host, query and fragment may be null.

const { refuse } = require('engine/runtime');
const { ESCAPED, percentEncode } = require('engine/url/percent');

const DEFAULT_PORTS = new Map(Object.entries({ file: '', ftp: '21', http: '80', https: '443', ws: '80', wss: '443' }));
const PARTS = /^(?:([a-z][a-z0-9+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const HOST_AND_PORT = /^(\[.*\]|[^:]*)(?::(.*))?$/s;
const FORBIDDEN_IN_HOST = /[ #/:<>?@[\\\]^|]/;
const ENDS_IN_NUMBER = /(^|\.)(\d+|0x[0-9a-f]*)\.?$/;
const IPV4 = /^((0|[1-9]\d{0,2})\.){3}(0|[1-9]\d{0,2})$/;
const NO_AUTHORITY = { username: '', password: '', host: null, port: '' };

const isSpecial = (scheme) => DEFAULT_PORTS.has(scheme);
const hasOpaquePath = ({ host, path }) => host === null && !path.startsWith('/');

// Like the functions below, returns undefined for invalid input.
function parseHost(text, scheme) {
  if (text === '[::1]' || text === '[::]') return text;
  if (/[^ -~]|%|^\[|xn--/i.test(text)) refuse(`a URL with the host '${text}'`);
  if (FORBIDDEN_IN_HOST.test(text)) return undefined;
  if (!isSpecial(scheme)) return text;
  const host = text.toLowerCase();
  if (scheme === 'file') return host === 'localhost' ? '' : host;
  if (!ENDS_IN_NUMBER.test(host)) return host || undefined;
  if (!IPV4.test(host)) refuse(`a URL with the host '${text}'`);
  return host.split('.').every((part) => part < 256) ? host : undefined;
}

function parsePort(text, scheme) {
  if (!/^\d*$/.test(text) || text > 65535) return undefined;
  const port = text && String(Number(text));
  return port === DEFAULT_PORTS.get(scheme) ? '' : port;
}

function parseAuthority(text, scheme) {
  const lastAt = text.lastIndexOf('@');
  const [, hostText, portText = ''] = HOST_AND_PORT.exec(text.slice(lastAt + 1));
  const [user, ...secret] = text.slice(0, Math.max(lastAt, 0)).split(':');
  const [host, port] = [parseHost(hostText, scheme), parsePort(portText, scheme)];
  const takesOnlyHost = host === '' || scheme === 'file';
  if (host === undefined || port === undefined || (takesOnlyHost && text !== hostText)) return undefined;
  const [username, password] = [user, secret.join(':')].map((part) => percentEncode(part, ESCAPED.userinfo));
  return { username, password, host, port };
}

function parsePath(text, scheme) {
  if (text === '') return isSpecial(scheme) ? '/' : '';
  const names = (isSpecial(scheme) ? text.replaceAll('\\', '/') : text).replace(/^\//, '').split('/');
  const segments = [];
  names.forEach((name, i) => {
    if (scheme === 'file' && /^[a-z][:|]$/i.test(name)) refuse('a file URL with a drive letter');
    const dots = name.replace(/%2e/gi, '.');
    if (dots === '..') segments.pop();
    if (dots !== '.' && dots !== '..') segments.push(percentEncode(name, ESCAPED.path));
    else if (i === names.length - 1) segments.push('');
  });
  return `/${segments.join('/')}`;
}

const parseQuery = (text, scheme) => percentEncode(text, isSpecial(scheme) ? ESCAPED.specialQuery : ESCAPED.query);
const parseFragment = (text) => percentEncode(text, ESCAPED.fragment);

// The authority and path, from what lies between the scheme and the query. `base` is given only if it applies.
function parseLocation(text, scheme, base) {
  const skipsAnySlashes = isSpecial(scheme) && scheme !== 'file';
  if (text.startsWith('//') || (skipsAnySlashes && !base)) {
    const [, authorityText, path] = /^([^/]*)(.*)$/s.exec(skipsAnySlashes ? text.replace(/^\/*/, '') : text.slice(2));
    const authority = parseAuthority(authorityText, scheme);
    return authority && { ...authority, path: parsePath(path, scheme) };
  }
  if (base) {
    const folder = text.startsWith('/') ? '' : base.path.slice(0, base.path.lastIndexOf('/') + 1);
    return { ...base, path: text === '' ? base.path : parsePath(folder + text, scheme) };
  }
  if (scheme === 'file') return { ...NO_AUTHORITY, host: '', path: parsePath(text, scheme) };
  if (text.endsWith(' ')) refuse('a URL whose opaque path ends in a space');
  return {
    ...NO_AUTHORITY,
    path: text.startsWith('/') ? parsePath(text, scheme) : percentEncode(text, ESCAPED.opaque),
  };
}

function parse(input, base) {
  const [, givenScheme, rest, query, fragment] = PARTS.exec(input.replace(/^[\0- ]+|[\0- ]+$|[\t\n\r]/g, ''));
  const scheme = givenScheme?.toLowerCase() ?? base?.scheme;
  if (scheme === undefined) return undefined;
  const isRelative = givenScheme === undefined || (scheme === base?.scheme && isSpecial(scheme));
  const keepsQuery = isRelative && rest === '' && query === undefined;
  if (isRelative && hasOpaquePath(base)) {
    if (fragment === undefined) return undefined;
    if (!keepsQuery) refuse('a relative URL with a fragment on a base that has no hierarchy');
  }

  const text = isSpecial(scheme) ? rest.replaceAll('\\', '/') : rest;
  const location = parseLocation(text, scheme, isRelative ? base : undefined);
  if (location === undefined) return undefined;
  const ownQuery = query === undefined ? null : parseQuery(query, scheme);
  return {
    ...location,
    scheme,
    query: keepsQuery ? base.query : ownQuery,
    fragment: fragment === undefined ? null : parseFragment(fragment),
  };
}

function serialize({ scheme, username, password, host, port, path, query, fragment }) {
  const credentials = username || password ? `${username}${password && `:${password}`}@` : '';
  const withoutHost = path.startsWith('//') ? '/.' : '';
  const authority = host === null ? withoutHost : `//${credentials}${host}${port && `:${port}`}`;
  return `${scheme}:${authority}${path}${query === null ? '' : `?${query}`}${fragment === null ? '' : `#${fragment}`}`;
}

module.exports = {
  hasOpaquePath,
  isSpecial,
  parse,
  parseAuthority,
  parseFragment,
  parsePath,
  parsePort,
  parseQuery,
  serialize,
};
