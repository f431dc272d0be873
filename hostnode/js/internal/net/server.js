'use strict';
// net.Server.

const { refuse } = require('engine/runtime');
const EventEmitter = require('events');
const { runAtTopLevel } = require('internal/context');
const {
  addressInUse,
  checkHost,
  describe,
  refuseOptions,
  resolve,
  splitArguments,
  toPort,
} = require('internal/net/addresses');
const { openListener } = require('internal/net/listener');
const { Socket, kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { hide, inherit, tick } = require('internal/streams/common');
const { isForked } = require('native/process');
const native = require('native/sockets');

const errors = () => require('internal/errors');

const kAcceptor = Symbol('acceptor');

// The ports that this thread has asked for. fetch must know them even before the lookup of a host has ended.
const requestedPorts = new Set();

// A server's port and its connections.
class Acceptor {
  listener = null;
  connections = 0;
  isReferenced = true;
  // Counts calls of listen() and close(), each of which overtakes a listen() that is under way.
  #calls = 0;

  constructor(server, options) {
    Object.assign(this, { server, options });
  }

  listen(host, port, isExclusive) {
    const call = ++this.#calls;
    const bind = (address) => {
      if (quirks.closeCancelsListen && call !== this.#calls) return;
      if (isForked && !isExclusive) require('internal/cluster/shared-ports').join(this, address, port);
      else
        this.start(
          openListener(address ?? '::', port, (handle) => this.accept(handle)),
          address ?? '::',
          port,
        );
    };
    requestedPorts.add(port);
    if (!host) return bind(null);
    checkHost(host, 'listening on');
    return resolve(host, (next) => tick('server', 'binds its address', next), bind);
  }

  start(listener, address, port) {
    const { server } = this;
    if (listener === null)
      return tick('server', "emits 'error'", () => server.emit('error', addressInUse(address, port)));
    this.listener = listener;
    listener.setReferenced(this.isReferenced);
    return tick('server', "emits 'listening'", () => this.listener && server.emit('listening'));
  }

  accept(handle) {
    const { server, options } = this;
    const limit = quirks.zeroConnectionsIsALimit ? server.maxConnections : server.maxConnections || undefined;
    if ((limit ?? null) !== null && this.connections >= limit) {
      this.#drop(handle);
      return;
    }
    const socket = new Socket({
      allowHalfOpen: server.allowHalfOpen,
      noDelay: server.noDelay,
      highWaterMark: options.highWaterMark,
    });
    const connection = socket[kConnection];
    runAtTopLevel(() => connection.open(handle, 'server socket'));
    connection.noteEnds();
    connection.onDestroyed = () => {
      this.connections--;
      this.#announceIfClosed();
    };
    if (server.pauseOnConnect) socket.readableFlowing = false;
    else socket.read(0);
    this.connections++;
    socket.server = server;
    server.emit('connection', socket);
  }

  #drop(handle) {
    const [localAddress, localPort, remoteAddress, remotePort] = native.ends(handle);
    const { family } = describe(localAddress);
    const ends = { localAddress, localPort, localFamily: family, remoteAddress, remotePort, remoteFamily: family };
    this.server.emit('drop', { __proto__: null, ...ends });
    native.close(handle, false, undefined);
  }

  close() {
    this.#calls++;
    this.listener?.close();
    this.listener = null;
    this.#announceIfClosed();
  }

  #announceIfClosed() {
    if (!this.listener && this.connections === 0) tick('server', "emits 'close'", () => this.server.emit('close'));
  }

  setReferenced(isReferenced) {
    this.listener?.setReferenced(isReferenced);
    this.isReferenced = isReferenced;
    return this.server;
  }
}

const whenClosed = (server) => require('internal/util/callbacks').promisify(server.close).call(server);

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  if (!require('internal/quirks/streams').isModelled) refuse('a server on this version');
  const [options, onConnection] = typeof given === 'function' ? [{}, given] : [given ?? {}, listener];
  if (typeof options !== 'object') throw errors().invalidArgType('options', 'Object', options);
  refuseOptions(options, 'net.Server', ['blockList']);
  EventEmitter.call(this);
  hide(this, kAcceptor, new Acceptor(this, options));
  for (const name of ['allowHalfOpen', 'pauseOnConnect', 'noDelay']) this[name] = Boolean(options[name]);
  if (typeof onConnection === 'function') this.on('connection', onConnection);
}

inherit(Server, EventEmitter, {
  listen(...args) {
    const [options, callback] = splitArguments(args, 'server.listen');
    if (this.listening) {
      throw errors().coded(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    }
    if (options.signal || (options === args[0] && !('port' in options))) refuse('this form of server.listen');
    if (callback) this.once('listening', callback);
    this[kAcceptor].listen(options.host, toPort(options.port ?? 0, 'options.port'), Boolean(options.exclusive));
    return this;
  },
  close(callback) {
    const notRunning = () => callback(errors().coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this.listening ? callback : notRunning);
    this[kAcceptor].close();
    return this;
  },
  address() {
    return this.listening ? { ...this[kAcceptor].listener.address } : null;
  },
  getConnections(callback) {
    const count = this[kAcceptor].connections;
    tick('server', 'counts its connections', () => callback(null, count));
    return this;
  },
  ref() {
    return this[kAcceptor].setReferenced(true);
  },
  unref() {
    return this[kAcceptor].setReferenced(false);
  },
  get listening() {
    return this[kAcceptor].listener !== null;
  },
  async [Symbol.asyncDispose]() {
    if (!this.listening) return undefined;
    return quirks.disposalAwaits ? await whenClosed(this) : whenClosed(this);
  },
  [EventEmitter.captureRejectionSymbol]: () => refuse('a rejection that a server captures'),
  [Symbol.for('nodejs.util.inspect.custom')]: () => refuse('printing a whole server'),
});

module.exports = { Server, requestedPorts, whenClosed };
