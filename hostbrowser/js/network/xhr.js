'use strict';
// XMLHttpRequest. https://xhr.spec.whatwg.org/#interface-xmlhttprequest

const { decodeText } = require('engine/bytes');
const { listenersOf } = require('engine/event-listeners');
const { EventTarget, defineEventHandler } = require('engine/event-target');
const { extract } = require('engine/fetch/body');
const { normalizeMethod } = require('engine/fetch/request');
const { refuse } = require('engine/runtime');
const { parse, withoutFragment } = require('engine/url/parse');
const { defineConstants, defineInterface } = require('engine/web-interface');
const { checkCalls } = require('internal/bindings');
const { baseUrl } = require('host/network');
const { doubt } = require('native/loop');
const { defineHandlers, fire } = require('network/progress');
const { Exchange, STATES } = require('network/xhr-exchange');

const { UNSENT, OPENED, LOADING, DONE } = STATES;
const { parse: parseJson } = JSON;

const errors = () => require('host/web-errors');

const CONVERTERS = {
  arraybuffer: ({ bytes }) => bytes.slice().buffer,
  blob: ({ bytes, headers }) =>
    new (require('engine/blob').Blob)([bytes], { type: headers['content-type'].split(';')[0] }),
  document: () => refuse('XMLHttpRequest.response as a document'),
  json({ bytes }) {
    try {
      return parseJson(decodeText(bytes));
    } catch {
      return null;
    }
  },
};

class XMLHttpRequestEventTarget extends EventTarget {}
class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #upload = new XMLHttpRequestUpload();
  #exchange;
  #responseType = '';
  #timeout = 0;
  #withCredentials = false;

  get readyState() {
    return this.#exchange?.state ?? UNSENT;
  }

  get upload() {
    return this.#upload;
  }

  get timeout() {
    return this.#timeout;
  }

  set timeout(delay) {
    if (this.#exchange?.request.isSynchronous) refuse('a timeout on a synchronous XMLHttpRequest');
    if (this.#exchange?.isSent && this.#timeout > 0) refuse('changing the timeout of an XMLHttpRequest under way');
    this.#timeout = delay >>> 0;
    if (this.#exchange?.isSent) this.#exchange.setTimeout(this.#timeout);
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  set withCredentials(value) {
    this.#withCredentials = Boolean(value);
  }

  get responseType() {
    return this.#responseType;
  }

  set responseType(value) {
    const type = `${value}`;
    if (this.#exchange?.request.isSynchronous) refuse('a responseType on a synchronous XMLHttpRequest');
    if (this.readyState >= LOADING) refuse('changing the responseType of an XMLHttpRequest that has a response');
    if (type === '' || type === 'text' || Object.hasOwn(CONVERTERS, type)) this.#responseType = type;
  }

  open(method, url, ...rest) {
    const address = parse(`${url}`, baseUrl()) ?? refuse(`XMLHttpRequest.open with the invalid URL '${url}'`);
    const request = { address, method: normalizeMethod(`${method}`), isSynchronous: rest.length > 0 && !rest[0] };
    if (request.isSynchronous && (this.#timeout > 0 || this.#responseType !== '')) {
      refuse('a timeout or a responseType on a synchronous XMLHttpRequest');
    }
    const wasOpened = this.readyState === OPENED;
    this.#exchange?.terminate();
    this.#exchange = new Exchange(this, this.#upload, request);
    if (!wasOpened) fire(this, 'readystatechange');
  }

  #requireOpened(method) {
    if (this.readyState !== OPENED || this.#exchange.isSent)
      throw errors().notOpened(method, this.readyState === OPENED);
  }

  // No answer depends on a request's headers.
  setRequestHeader(_name, _value) {
    this.#requireOpened('setRequestHeader');
  }

  overrideMimeType() {
    refuse('XMLHttpRequest.overrideMimeType');
  }

  send(body = null) {
    this.#requireOpened('send');
    const { method, isSynchronous } = this.#exchange.request;
    const { bytes, source } = extract(method === 'GET' || method === 'HEAD' ? null : body);
    const hearsUpload = listenersOf(this.#upload).callbacks('progress').length > 0;
    if (source === 'form' && hearsUpload) refuse('the upload progress of FormData');
    if (isSynchronous) this.#exchange.sendAndWait();
    else this.#exchange.send(source === 'form' ? 1 : bytes.length, this.#timeout);
  }

  abort() {
    const exchange = this.#exchange;
    if (exchange?.isSent) exchange.fail('abort');
    if (exchange?.state !== DONE) return;
    exchange.terminate();
    exchange.state = UNSENT;
  }

  get status() {
    return this.#exchange?.answer?.status ?? 0;
  }

  get statusText() {
    return this.#exchange?.answer?.statusText ?? '';
  }

  get responseURL() {
    return this.#exchange?.answer ? withoutFragment(this.#exchange.request.address) : '';
  }

  #headers() {
    return new Map(Object.entries(this.#exchange?.answer?.headers ?? {}).sort());
  }

  #doubtHeaders() {
    const route = this.#exchange?.answer?.route;
    if (route === 'file' || route === 'remote')
      doubt('a real server would send more headers than content-type and content-length');
  }

  getResponseHeader(name) {
    if (!this.#headers().has(`${name}`.toLowerCase())) this.#doubtHeaders();
    return this.#headers().get(`${name}`.toLowerCase()) ?? null;
  }

  getAllResponseHeaders() {
    this.#doubtHeaders();
    return [...this.#headers()].map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  #text() {
    return this.readyState >= LOADING && this.#exchange.answer ? decodeText(this.#exchange.answer.bytes) : '';
  }

  get response() {
    const convert = CONVERTERS[this.#responseType];
    if (convert === undefined) return this.#text();
    const answer = this.readyState === DONE ? this.#exchange.answer : undefined;
    return answer ? (answer.converted ??= convert(answer)) : null;
  }

  get responseText() {
    if (CONVERTERS[this.#responseType]) throw errors().notText(this.#responseType);
    return this.#text();
  }

  get responseXML() {
    return refuse('XMLHttpRequest.responseXML');
  }
}

for (const Class of [XMLHttpRequestEventTarget, XMLHttpRequestUpload, XMLHttpRequest]) defineInterface(Class);
checkCalls(XMLHttpRequest);
defineHandlers(XMLHttpRequestEventTarget, 'timeout');
defineEventHandler(XMLHttpRequest.prototype, 'readystatechange');
defineConstants(XMLHttpRequest, STATES);

module.exports = { XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload };
