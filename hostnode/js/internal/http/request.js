'use strict';
// http.ClientRequest.

const { refuse } = require('engine/runtime');
const { Agent, defaults, kPool } = require('internal/http/agent');
const Exchange = require('internal/http/exchange');
const { linesOf, validateHeaderName } = require('internal/http/headers');
const { discard } = require('internal/http/incoming');
const { OutgoingMessage, kSender } = require('internal/http/outgoing');
const { checkHost, refuseOptions } = require('internal/net/addresses');
const quirks = require('internal/quirks/net');
const { hide, inherit, tick } = require('internal/streams/common');

const errors = () => require('internal/errors');

const METHODS_WITHOUT_BODY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'];
const UNMODELLED_OPTIONS = ['socketPath', 'lookup', 'localAddress', 'localPort', 'uniqueHeaders'];

const kExchange = Symbol('exchange');

function optionsOfUrl(given) {
  const { protocol, hostname, port, pathname, search, username, password } = new (require('url').URL)(`${given}`);
  const auth = username || password ? decodeURIComponent(`${username}:${password}`) : undefined;
  return { protocol, hostname: hostname.replace(/^\[|\]$/g, ''), port: Number(port), path: pathname + search, auth };
}

function readOptions([first, second]) {
  const isUrl = typeof first === 'string' || first instanceof require('url').URL;
  const options = isUrl ? { ...optionsOfUrl(first), ...(typeof second === 'object' && second) } : { ...first };
  refuseOptions(options, 'http.request', UNMODELLED_OPTIONS);
  if (Array.isArray(options.headers) || options.setDefaultHeaders === false) refuse('this form of request headers');
  if (options.protocol && options.protocol !== 'http:') {
    throw errors().coded(
      TypeError,
      'ERR_INVALID_PROTOCOL',
      `Protocol "${options.protocol}" not supported. Expected "http:"`,
    );
  }
  if (/[^!-\xff]/.test(options.path ?? '')) {
    throw errors().coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  }
  validateHeaderName(options.method || 'GET', 'Method');
  return { ...options, host: options.hostname || options.host || 'localhost', port: options.port || 80 };
}

function setOwnHeaders(request, { headers, host, port, auth, setHost }) {
  for (const [name, value] of Object.entries(headers ?? {})) request.setHeader(name, value);
  const authority = (host.includes(':') ? `[${host}]` : host) + (Number(port) === 80 ? '' : `:${port}`);
  if (setHost !== false && !request.getHeader('host')) request.setHeader('Host', authority);
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${require('buffer').Buffer.from(auth).toString('base64')}`);
  }
}

function ClientRequest(...args) {
  OutgoingMessage.call(this);
  const options = readOptions(args);
  checkHost(options.host, 'a connection to');
  const connectsItself = typeof options.createConnection === 'function';
  const agent =
    options.agent === false ? new Agent() : (options.agent ?? (connectsItself ? undefined : defaults.agent));
  if (agent && !agent[kPool]) refuse('an agent that is no http.Agent');
  const method = (options.method || 'GET').toUpperCase();
  Object.assign(this, { agent, method, path: options.path || '/', host: options.host, protocol: 'http:' });
  Object.assign(this, { res: null, aborted: false, reusedSocket: false, timeout: options.timeout });
  this.shouldKeepAlive = Boolean(agent) && (agent.keepAlive || Number.isFinite(agent.maxSockets));
  this[kSender].mayChunk = !METHODS_WITHOUT_BODY.includes(method);
  hide(this, kExchange, new Exchange(this, options));
  if (options.signal) require('internal/streams/abort').addAbortSignal(options.signal, this);
  if (typeof args.at(-1) === 'function') this.once('response', args.at(-1));
  setOwnHeaders(this, options);
  if (agent) agent[kPool].add(this[kExchange]);
  else this[kExchange].takeSocket(ownSocket(options));
}

function ownSocket(options) {
  // Node ignores the callback once it has the socket.
  const socket = options.createConnection({ ...options, path: undefined }, () => {});
  return socket ?? refuse('a createConnection that calls back');
}

function withSocket(request, use) {
  if (request.socket) use(request.socket);
  else request.once('socket', use);
}

inherit(ClientRequest, OutgoingMessage, {
  _implicitHeader() {
    this[kSender].setHead(`${this.method} ${this.path} HTTP/1.1`, linesOf([...this[kSender].fields.values()]));
  },
  abort() {
    if (this.aborted) return;
    this.aborted = true;
    tick(this, "emits 'abort'", () => this.emit('abort'));
    this.destroy();
  },
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    if (this.res) discard(this.res);
    if (quirks.destroySparesFinishedExchange && this.writableFinished && this.res?.complete) return this;
    this[kExchange].cause = error;
    this.socket?.destroy(error);
    return this;
  },
  setTimeout(delay, callback) {
    if (this[kExchange].hasResponseEnded) return this;
    this[kExchange].watchTimeout();
    if (callback) this.once('timeout', callback);
    withSocket(this, (socket) =>
      socket.connecting ? socket.once('connect', () => socket.setTimeout(delay)) : socket.setTimeout(delay),
    );
    return this;
  },
  setNoDelay(enable) {
    withSocket(this, (socket) => socket.setNoDelay(enable));
  },
  setSocketKeepAlive(enable, delay) {
    withSocket(this, (socket) => socket.setKeepAlive(enable, delay));
  },
});

module.exports = { ClientRequest };
