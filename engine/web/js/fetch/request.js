'use strict';
// Request. https://fetch.spec.whatwg.org/#request-class

const { AbortController, AbortSignal } = require('engine/abort');
const { bodyFrom, cloneBody, defineBody, takeBody } = require('engine/fetch/body');
const { TOKEN, newHeaders } = require('engine/fetch/headers');
const { definePrinting } = require('engine/fetch/shapes');
const { refuse } = require('engine/runtime');
const { parse } = require('engine/url/parse');
const { defineFields, defineInterface, internalSlots } = require('engine/web-interface');
const network = require('host/network');

const DEFAULTS = {
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
};
const CHOICES = {
  mode: ['cors', 'no-cors', 'same-origin'],
  credentials: ['omit', 'same-origin', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache'],
  redirect: ['follow', 'error', 'manual'],
  integrity: [''],
};
const FIXED = { destination: '', isReloadNavigation: false, isHistoryNavigation: false };
const FIELDS = ['method', 'url', 'headers', 'destination', ...Object.keys(DEFAULTS), ...Object.keys(FIXED).slice(1)];

const requests = internalSlots('Request');
const errors = () => require('host/web-errors');

function normalizeMethod(method) {
  if (!TOKEN.test(method) || /^(connect|trace|track)$/i.test(method)) refuse(`a request with the method '${method}'`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

function firstState(input, call) {
  const address = parse(`${input}`, network.baseUrl?.());
  if (address === undefined) throw errors().invalidRequestUrl(call, `${input}`);
  if (address.username || address.password) refuse('a request to a URL with credentials');
  return { ...DEFAULTS, ...FIXED, method: 'GET', address, url: address.href };
}

// The state has the fields of the class, the parsed `address`, and the `givenSignal` that its own signal follows.
function requestState(input, init, call) {
  if (typeof init !== 'object') refuse('request options that are not an object');
  const state = { ...(requests.find(input) ?? firstState(input, call)), signal: undefined };
  for (const name of Object.keys(DEFAULTS)) {
    if (init[name] === undefined) continue;
    state[name] = typeof DEFAULTS[name] === 'boolean' ? Boolean(init[name]) : `${init[name]}`;
    if (CHOICES[name]?.includes(state[name]) === false) refuse(`a request with the ${name} '${state[name]}'`);
  }
  if (init.method !== undefined) state.method = normalizeMethod(`${init.method}`);
  if (init.signal !== undefined) state.givenSignal = init.signal ?? undefined;
  if (state.givenSignal !== undefined && !(state.givenSignal instanceof AbortSignal)) {
    refuse('a request whose signal is not an AbortSignal');
  }
  state.headers = newHeaders(init.headers ?? state.headers, call);
  const hasOwnBody = init.body !== undefined && init.body !== null;
  const hasBody = hasOwnBody || (state.body !== undefined && state.body.source !== 'none');
  if (hasBody && (state.method === 'GET' || state.method === 'HEAD')) throw errors().bodyOnGet(call);
  state.body = hasOwnBody ? bodyFrom(init.body, state.headers, call) : takeBody(state.body, call);
  if (state.body.source === 'stream') {
    if (hasOwnBody && init.duplex === undefined) throw errors().missingDuplex(call);
    if ((hasOwnBody && init.duplex !== 'half') || state.keepalive || state.mode === 'no-cors') {
      refuse('these options of a request whose body is a stream');
    }
  }
  return state;
}

class Request {
  constructor(input, init = undefined) {
    if (arguments.length === 0) throw require('host/errors').missingArgs('input');
    requests.attach(this, requestState(input, init ?? {}, ['Request']));
  }

  get signal() {
    const state = requests.of(this);
    return (state.signal ??= state.givenSignal ? AbortSignal.any([state.givenSignal]) : new AbortController().signal);
  }

  clone() {
    const state = requests.of(this);
    const body = cloneBody(state.body, 'Request');
    const copy = Object.create(Request.prototype);
    requests.attach(copy, { ...state, body, headers: newHeaders(state.headers), signal: undefined });
    return copy;
  }
}

defineFields(Request, FIELDS, requests.of);
if (!require('host/web').lacksRequestStreams) defineFields(Request, ['duplex'], () => ({ duplex: 'half' }));
defineBody(Request, requests);
defineInterface(Request);
definePrinting(Request, (request) => Object.fromEntries([...FIELDS, 'signal'].map((name) => [name, request[name]])));

module.exports = { Request, normalizeMethod, requestState };
