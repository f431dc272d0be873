'use strict';

const { Agent, defaults } = require('internal/http/agent');
const { validateHeaderName, validateHeaderValue } = require('internal/http/headers');
const { IncomingMessage } = require('internal/http/incoming');
const { OutgoingMessage } = require('internal/http/outgoing');
const { ClientRequest } = require('internal/http/request');
const { ServerResponse } = require('internal/http/response');
const { Server } = require('internal/http/server');

module.exports = {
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
