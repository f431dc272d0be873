'use strict';
// URL. https://url.spec.whatwg.org/#url-class

const { defineInterface, kUncloneable } = require('engine/web-interface');
const parser = require('engine/url/parse');
const { URLSearchParams, params, parsePairs } = require('engine/url/search-params');
const web = require('host/web');

const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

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

// https://url.spec.whatwg.org/#concept-url-origin
function originOf({ protocol, host, pathname }) {
  const inner = protocol === 'blob:' && /^https?:/.test(pathname) && parser.parse(pathname);
  if (inner) return originOf(inner);
  if (protocol === 'file:') return web.fileUrlOrigin ?? 'null';
  return /^(https?|wss?|ftp):$/.test(protocol) ? `${protocol}//${host}` : 'null';
}

class URL {
  #record;
  #searchParams = new URLSearchParams();

  constructor(...args) {
    this.#record = mustParse(args);
    this.#readQuery();
    params.of(this.#searchParams).onChange = () => {
      this.#record = parser.change(this.#record, 'search', this.#searchParams.toString());
    };
  }

  #readQuery() {
    params.of(this.#searchParams).pairs = parsePairs(this.#record.search.slice(1));
  }

  #get(part) {
    if (part === 'searchParams') return this.#searchParams;
    return part === 'origin' ? originOf(this.#record) : this.#record[part];
  }

  #set(part, text) {
    const record = part === 'href' ? parser.parse(text) : parser.change(this.#record, part, text);
    if (!record) throw require('host/web-errors').invalidHref(text);
    this.#record = record;
    if (part === 'href' || part === 'search') this.#readQuery();
  }

  toString() {
    return this.#record.href;
  }

  static {
    for (const part of SHOWN) {
      const accessors = {
        get() {
          return this.#get(part);
        },
        set(value) {
          this.#set(part, `${value}`);
        },
      };
      if (part === 'origin' || part === 'searchParams') delete accessors.set;
      Object.defineProperty(this.prototype, part, { ...accessors, configurable: true });
    }
  }

  toJSON() {
    return this.#record.href;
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
