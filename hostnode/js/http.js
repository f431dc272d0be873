'use strict';

const { Agent, defaults } = require('internal/http/agent');
const { validateHeaderName, validateHeaderValue } = require('internal/http/headers');
const { IncomingMessage } = require('internal/http/incoming');
const { OutgoingMessage } = require('internal/http/outgoing');
const { ClientRequest } = require('internal/http/request');
const { ServerResponse } = require('internal/http/response');
const { Server } = require('internal/http/server');
const quirks = require('internal/quirks/net');

const METHODS =
  `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE
  NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND
  UNLINK UNLOCK UNSUBSCRIBE`.split(/\s+/);

module.exports = {
  METHODS: METHODS.filter((method) => method !== 'QUERY' || quirks.knowsQueryMethod),
  maxHeaderSize: 16 * 1024,
  STATUS_CODES: require('internal/http/status-codes'),
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer: (options, listener) => new Server(options, listener),
  validateHeaderName,
  validateHeaderValue,
  get: (...args) => new ClientRequest(...args).end(),
  request: (...args) => new ClientRequest(...args),
  get globalAgent() {
    return defaults.agent;
  },
  set globalAgent(agent) {
    defaults.agent = agent;
  },
};
