'use strict';
// http.Server.

const { refuse } = require('engine/runtime');
const Session = require('internal/http/session');
const net = require('internal/net/server');
const { kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { hide, inherit } = require('internal/streams/common');

const TIME_LIMITS = ['requestTimeout', 'headersTimeout', 'keepAliveTimeout', 'connectionsCheckingInterval'];
const MODELLED_OPTIONS = [...TIME_LIMITS, 'keepAlive', 'keepAliveInitialDelay', 'highWaterMark', 'noDelay'];
// These change what a server does, in ways that are not modelled.
const FIXED_SETTINGS = { maxRequestsPerSocket: 0, maxHeadersCount: null };

const kSessions = Symbol('sessions');

function timeLimitsOf(options) {
  for (const name of TIME_LIMITS) {
    if (options[name] !== undefined) require('internal/validate').validateInteger(options[name], name, 0);
  }
  const { requestTimeout = 300_000, headersTimeout = Math.min(60_000, requestTimeout) } = options;
  if (requestTimeout > 0 && headersTimeout > requestTimeout) {
    throw require('internal/errors').outOfRange('headersTimeout', '<= requestTimeout', headersTimeout);
  }
  const { keepAliveTimeout = 5000, connectionsCheckingInterval = 30_000 } = options;
  return { requestTimeout, headersTimeout, keepAliveTimeout, connectionsCheckingInterval, timeout: 0 };
}

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const [options, onRequest] = typeof given === 'function' ? [{}, given] : [given ?? {}, listener];
  const unmodelled = Object.keys(options).find((name) => !MODELLED_OPTIONS.includes(name));
  if (unmodelled) refuse(`the option ${unmodelled} of http.Server`);
  net.Server.call(this, {
    allowHalfOpen: true,
    noDelay: options.noDelay ?? true,
    highWaterMark: options.highWaterMark,
  });
  Object.assign(this, timeLimitsOf(options));
  // They are by the serial number of the connection. Unlike the order of a set, that does not make two accepts conflict.
  const sessions = hide(this, kSessions, {});
  if (onRequest) this.on('request', onRequest);
  this.on('connection', (socket) => {
    const serial = socket[kConnection]?.serial;
    const forget = () => delete sessions[serial];
    sessions[serial] = new Session(this, socket, forget);
    socket.on('close', forget);
  });
}

function closeWhere(server, test) {
  for (const { socket } of Object.values(server[kSessions]).filter(test)) socket.destroy();
}

inherit(Server, net.Server, {
  close(callback) {
    if (quirks.closeEndsIdleConnections) this.closeIdleConnections();
    net.Server.prototype.close.call(this, callback);
    return quirks.closeReturnsServer ? this : undefined;
  },
  closeAllConnections() {
    closeWhere(this, () => true);
  },
  closeIdleConnections() {
    closeWhere(this, (session) => session.isIdle);
  },
  setTimeout(delay, callback) {
    this.timeout = delay;
    if (callback) this.on('timeout', callback);
    return this;
  },
});

// Unlike that of net, it fails for a server that is closed already.
if (quirks.httpServerHasOwnDisposal) {
  Server.prototype[Symbol.asyncDispose] = async function dispose() {
    return quirks.disposalAwaits ? await net.whenClosed(this) : net.whenClosed(this);
  };
}

for (const [name, value] of Object.entries(FIXED_SETTINGS)) {
  const refuseChange = () => refuse(`setting server.${name}`);
  Object.defineProperty(Server.prototype, name, { get: () => value, set: refuseChange });
}

module.exports = { Server };
