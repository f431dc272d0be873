'use strict';
// URL. https://url.spec.whatwg.org/#url-class

const { refuse } = require('engine/runtime');
const { defineInterface, kUncloneable } = require('engine/web-interface');
const parser = require('engine/url/parse');
const { ESCAPED, percentEncode } = require('engine/url/percent');
const { URLSearchParams, params, parsePairs } = require('engine/url/search-params');
const web = require('host/web');

const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

const oneLine = (value) => `${value}`.replace(/[\t\n\r]/g, '');

function tryParse(args) {
  if (args.length === 0) throw require('host/errors').missingArgs('url');
  const [input, base] = args;
  if (base === undefined) return parser.parse(`${input}`);
  const baseRecord = parser.parse(`${base}`);
  return baseRecord && parser.parse(`${input}`, baseRecord);
}

function mustParse(args) {
  const record = tryParse(args);
  if (record) return record;
  const base = args[1] === undefined ? undefined : `${args[1]}`;
  throw require('host/web-errors').invalidUrl(`${args[0]}`, base, base !== undefined && !parser.parse(base));
}

class URL {
  #record;
  #searchParams = new URLSearchParams();

  constructor(...args) {
    this.#record = mustParse(args);
    this.#readQuery();
    params.of(this.#searchParams).onChange = () => {
      this.#record.query = this.#searchParams.toString() || null;
    };
  }

  #readQuery() {
    params.of(this.#searchParams).pairs = parsePairs(this.#record.query ?? '');
  }

  #takesCredentials() {
    return Boolean(this.#record.host) && this.#record.scheme !== 'file';
  }

  // The setters' handling of partly valid values is not modelled.
  #setAuthority(name, value, pattern) {
    const text = `${value}`;
    const authority =
      this.#takesCredentials() && pattern.test(text) && parser.parseAuthority(text, this.#record.scheme);
    if (!authority) refuse(`setting URL.${name} to '${text}'`);
    this.#record.host = authority.host;
    if (/:\d+$/.test(text)) this.#record.port = authority.port;
  }

  toString() {
    return parser.serialize(this.#record);
  }

  get href() {
    return parser.serialize(this.#record);
  }

  set href(value) {
    const record = tryParse([value]);
    if (!record) throw require('host/web-errors').invalidHref(`${value}`);
    this.#record = record;
    this.#readQuery();
  }

  get origin() {
    const { scheme, path } = this.#record;
    if (scheme === 'blob' && /^https?:/.test(path)) return URL.canParse(path) ? new URL(path).origin : 'null';
    return parser.isSpecial(scheme) && scheme !== 'file' ? `${scheme}://${this.host}` : 'null';
  }

  get protocol() {
    return `${this.#record.scheme}:`;
  }

  set protocol(value) {
    const record = this.#record;
    const scheme = /^[a-z][a-z0-9+.-]*(?=:|$)/.exec(oneLine(value).toLowerCase())?.[0];
    if (scheme === undefined || parser.isSpecial(scheme) !== parser.isSpecial(record.scheme)) return;
    if (scheme === 'file' || record.scheme === 'file') refuse('changing URL.protocol to or from file:');
    Object.assign(record, { scheme, port: parser.parsePort(record.port, scheme) });
  }

  get username() {
    return this.#record.username;
  }

  set username(value) {
    if (this.#takesCredentials()) this.#record.username = percentEncode(`${value}`, ESCAPED.userinfo);
  }

  get password() {
    return this.#record.password;
  }

  set password(value) {
    if (this.#takesCredentials()) this.#record.password = percentEncode(`${value}`, ESCAPED.userinfo);
  }

  get host() {
    return this.port ? `${this.hostname}:${this.port}` : this.hostname;
  }

  set host(value) {
    this.#setAuthority('host', value, /^[\w.-]+(:\d+)?$/);
  }

  get hostname() {
    return this.#record.host ?? '';
  }

  set hostname(value) {
    this.#setAuthority('hostname', value, /^[\w.-]+$/);
  }

  get port() {
    return this.#record.port;
  }

  set port(value) {
    const digits = /^\d+|^$/.exec(oneLine(value))?.[0];
    if (digits === undefined || !this.#takesCredentials()) return;
    this.#record.port = parser.parsePort(digits, this.#record.scheme) ?? this.#record.port;
  }

  get pathname() {
    return this.#record.path;
  }

  set pathname(value) {
    if (!parser.hasOpaquePath(this.#record)) this.#record.path = parser.parsePath(oneLine(value), this.#record.scheme);
  }

  get search() {
    return this.#record.query ? `?${this.#record.query}` : '';
  }

  set search(value) {
    const text = oneLine(value);
    this.#record.query = text === '' ? null : parser.parseQuery(text.replace(/^\?/, ''), this.#record.scheme);
    this.#readQuery();
  }

  get searchParams() {
    return this.#searchParams;
  }

  get hash() {
    return this.#record.fragment ? `#${this.#record.fragment}` : '';
  }

  set hash(value) {
    const text = oneLine(value);
    this.#record.fragment = text === '' ? null : parser.parseFragment(text.replace(/^#/, ''));
  }

  toJSON() {
    return parser.serialize(this.#record);
  }

  static canParse(...args) {
    return tryParse(args) !== undefined;
  }

  static parse(...args) {
    return tryParse(args) ? new URL(...args) : null;
  }

  static createObjectURL(blob) {
    return require('engine/url/object-urls').create(blob);
  }

  static revokeObjectURL(url) {
    require('engine/url/object-urls').revoke(`${url}`);
  }
}

defineInterface(URL, (url) => Object.fromEntries(SHOWN.map((name) => [name, url[name]])));
Object.defineProperty(URL.prototype, kUncloneable, { value: true });
for (const name of web.absentUrlStatics ?? []) delete URL[name];

module.exports = { URL };
