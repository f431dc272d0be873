'use strict';
// What a request is answered with. Nothing here touches a network.
//
// An answer is { route, status, statusText, headers, bytes }, or { route, fault } for a network error. The route is
// 'data URL', 'blob URL', 'file', 'remote' or 'unsupported'. A stub's answer may state its `latency`, an opaque value.

const { encode } = require('engine/bytes');
const { assume, oneOf } = require('engine/made-up');
const { noteUrl, placeholderText, readFile, stubs } = require('engine/network');
const { parse, targetOf, withoutFragment } = require('engine/url/parse');
const network = require('host/network');

const CONTENT_TYPES = new Map(
  Object.entries({
    css: 'text/css',
    csv: 'text/csv',
    htm: 'text/html',
    html: 'text/html',
    js: 'text/javascript',
    json: 'application/json',
    mjs: 'text/javascript',
    xml: 'application/xml',
    gif: 'image/gif',
    jpeg: 'image/jpeg',
    jpg: 'image/jpeg',
    png: 'image/png',
    svg: 'image/svg+xml',
  }),
);

const isSameOrigin = (a, b) => a.protocol === b?.protocol && a.host === b.host;

function contentTypeOf(name) {
  const type = CONTENT_TYPES.get(/\.(\w+)$/.exec(name)?.[1].toLowerCase()) ?? 'text/plain';
  return type.startsWith('image/') ? type : `${type}; charset=utf-8`;
}

function success(route, bytes, type) {
  const headers = { 'content-type': type, 'content-length': `${bytes.length}` };
  return { route, status: 200, statusText: 'OK', headers, bytes };
}

const noteAssumption = (address, predicate) => noteUrl(withoutFragment(address), predicate);

// https://fetch.spec.whatwg.org/#data-url-processor
function fromDataUrl(address) {
  const route = 'data URL';
  const [, label, isBase64, content] =
    /^data:\s*([^,]*?)\s*(; *base64\s*)?,(.*)$/is.exec(withoutFragment(address)) ?? [];
  const text = content?.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const bytes =
    text !== undefined && (isBase64 ? require('engine/base64').decodeBase64(text).bytes : encode(text, 'latin1'));
  if (!bytes) return { route, fault: 'data' };
  const type = label.replace(/^;/, 'text/plain;').replace(/; +/g, ';');
  const isValid = /^[^/;]+\/[^/;]+(;|$)/.test(type);
  return success(route, bytes, isValid ? type : 'text/plain;charset=US-ASCII');
}

function fromBlobUrl(address, method) {
  const blob = method === 'GET' && require('engine/url/object-urls').lookUp(address.href);
  return blob ? success('blob URL', blob.bytes, blob.type) : { route: 'blob URL', fault: 'blob' };
}

// The last stub for the very URL wins. Failing that, one without a query answers for every query.
function fromStub(address) {
  const base = network.pageUrl?.() ?? parse('/', address);
  const stubFor = (wanted) =>
    stubs.findLast(({ url }) => {
      const given = parse(url, base);
      return given !== undefined && withoutFragment(given) === wanted;
    });
  const whole = withoutFragment(address);
  const stub = stubFor(whole) ?? stubFor(whole.split('?', 1)[0]);
  return stub && { ...success('remote', new Uint8Array(stub.body), contentTypeOf(stub.name)), latency: stub.latency };
}

function fromFile(address) {
  const path = network.pathOf(address);
  const content = readFile(path);
  if (content !== undefined) return success('file', new Uint8Array(content), contentTypeOf(path));
  noteAssumption(address, 'names no file, so the response was a 404. --stub URL=FILE supplies another.');
  return { ...success('file', encode('not found'), contentTypeOf('')), status: 404, statusText: 'Not Found' };
}

function assumed(address) {
  noteAssumption(address, 'was assumed to answer 200, with a placeholder. --stub URL=FILE supplies a response.');
  assume('every request without a --stub succeeds');
  return success('remote', encode(placeholderText()), oneOf('response', 'application/json', 'text/html'));
}

function answerTo({ address, method }) {
  const scheme = address.protocol.slice(0, -1);
  if (scheme === 'data') return fromDataUrl(address);
  if (scheme === 'blob') return fromBlobUrl(address, method);
  if (scheme !== 'http' && scheme !== 'https')
    return { route: 'unsupported', fault: scheme === 'file' ? 'file' : 'scheme' };
  return fromStub(address) ?? (isSameOrigin(address, network.pageUrl?.()) ? fromFile(address) : assumed(address));
}

// Whether the page's origin differs from that of an HTTP URL. Without a page it never does.
function isCrossOrigin(address) {
  const base = network.pageUrl?.();
  return base !== undefined && address.protocol.startsWith('http') && !isSameOrigin(address, base);
}

// Names a request in the trace.
function labelOf(api, { address, method }) {
  const isOwn = isSameOrigin(address, network.pageUrl?.());
  const url = isOwn ? targetOf(address) : withoutFragment(address);
  const shown = address.protocol.startsWith('http') ? url : `a ${address.protocol} URL`;
  return `${api} ${method === 'GET' ? '' : `${method} `}${shown}`;
}

module.exports = { answerTo, isCrossOrigin, labelOf };
