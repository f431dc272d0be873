'use strict';
// How Node's versions differ in net and http.

const { major } = require('internal/profile');

module.exports = {
  // net
  announcesAttempts: major >= 20,
  lookupChecksConnecting: major >= 20,
  closeCancelsListen: major >= 22,
  zeroConnectionsIsALimit: major >= 22,
  disposalAwaits: major >= 22,

  // http: servers
  httpServerHasOwnDisposal: major >= 20,
  closeEndsIdleConnections: major >= 20,
  closeReturnsServer: major >= 20,
  requiresHost: major >= 20,
  keepAliveMargin: major >= 20 ? 1000 : 0,
  secondHeadThrows: major >= 20,

  // http: clients
  defaultAgent: major >= 20 ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 } : {},
  followsKeepAliveHint: major >= 20,
  requestTimeoutStartsEarly: major >= 22,
  hearsErrorsBeforeSocket: major >= 24,
  idleSocketClosesOnInput: major >= 26,
  destroySparesFinishedExchange: major >= 26,

  // http: messages
  knowsQueryMethod: major >= 20,
  destroyedIsSilent: major >= 20,
  drainWaitsUntilEmpty: major >= 24,
  joinsChunksOfOneTick: major >= 26,
  finishIsRecorded: major >= 26,
  completeMessageClosesAtOnce: major >= 26,

  // fetch
  fetchAgent: major >= 20 ? 'node' : 'undici',
  fetchAwaitsParser: major < 24,
  fetchMicrotasksAfterConnect: { 18: 1, 20: 2, 22: 2 }[major] ?? 0,
  fetchBodyTakesTick: major < 20,
  fetchChecksIdleSocket: major >= 26,
  fetchIdleMargin: major >= 20 ? 2000 : 1000,
  fetchIdleTimeIsCoarse: major < 20,
};
