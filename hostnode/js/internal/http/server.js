'use strict';
// http.Server.

const { refuse } = require('engine/runtime');
const Session = require('internal/http/session');
const net = require('internal/net/server');
const quirks = require('internal/quirks/net');
const { hide, inherit } = require('internal/streams/common');

const MODELLED_OPTIONS = ['keepAlive', 'keepAliveInitialDelay', 'keepAliveTimeout', 'highWaterMark', 'noDelay'];
// These change what a server does, in ways that are not modelled.
const FIXED_SETTINGS = {
  headersTimeout: 60_000,
  requestTimeout: 300_000,
  maxRequestsPerSocket: 0,
  maxHeadersCount: null,
};

const kSessions = Symbol('sessions');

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
  Object.assign(this, { timeout: 0, keepAliveTimeout: options.keepAliveTimeout ?? 5000 });
  const sessions = hide(this, kSessions, new Set());
  if (onRequest) this.on('request', onRequest);
  this.on('connection', (socket) => {
    const session = new Session(this, socket);
    sessions.add(session);
    socket.on('close', () => sessions.delete(session));
  });
}

const closeWhere = (server, test) => [...server[kSessions]].filter(test).forEach(({ socket }) => socket.destroy());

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

for (const [name, value] of Object.entries(FIXED_SETTINGS)) {
  const refuseChange = () => refuse(`setting server.${name}`);
  Object.defineProperty(Server.prototype, name, { get: () => value, set: refuseChange });
}

module.exports = { Server };
