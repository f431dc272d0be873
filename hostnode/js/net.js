'use strict';

const { isIP, isIPv4, isIPv6 } = require('internal/net/addresses');
const { Server } = require('internal/net/server');
const { Socket, connect } = require('internal/net/socket');

const createServer = (options, listener) => new Server(options, listener);

module.exports = {
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
};
