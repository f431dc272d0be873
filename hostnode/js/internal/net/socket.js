'use strict';
// net.Socket.

const { refuse } = require('engine/runtime');
const { encoded, joined } = require('internal/buffer/unpooled');
const { refuseOptions, splitArguments, toPort } = require('internal/net/addresses');
const Connection = require('internal/net/connection');
const { addMembers, hide, inherit, kLife, tick } = require('internal/streams/common');
const { Duplex } = require('internal/streams/duplex');
const native = require('native/sockets');

const errors = () => require('internal/errors');

const kConnection = Symbol('connection');

function Socket(options) {
  if (!(this instanceof Socket)) return new Socket(options);
  refuseOptions(options, 'net.Socket', ['fd', 'handle', 'onread', 'objectMode', 'blockList']);
  hide(this, kConnection, new Connection(this));
  Object.assign(this, { connecting: false, server: null });
  const fixed = {
    allowHalfOpen: Boolean(options?.allowHalfOpen),
    emitClose: false,
    autoDestroy: true,
    decodeStrings: false,
  };
  Duplex.call(this, { ...options, ...fixed });
  if (options?.noDelay) this.setNoDelay();
  this.on('end', () => this.allowHalfOpen || hide(this, 'write', writeAfterEnd));
}

function writeAfterEnd(...args) {
  if (!this.writableEnded) return Duplex.prototype.write.apply(this, args);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  if (typeof args.at(-1) === 'function') tick(this, 'rejects a write', () => args.at(-1)(error));
  this.destroy(error);
  return false;
}

function send(socket, writes, done) {
  if (!socket.connecting) {
    const parts = writes.map(({ chunk, encoding }) => (typeof chunk === 'string' ? encoded(chunk, encoding) : chunk));
    socket[kConnection].write(parts.length === 1 ? parts[0] : joined(parts), done);
    return;
  }
  const message = 'Socket closed before the connection was established';
  const onClose = () => done(errors().coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  socket.once('close', onClose).once('connect', () => send(socket.off('close', onClose), writes, done));
}

function reuse(socket) {
  if (socket.writableLength > 0 || socket.server) refuse('connecting this socket again');
  delete socket.write;
  socket[kLife].revive();
  socket[kConnection].forgetPeer();
}

function setting(setter, toValue) {
  return function (argument) {
    this[kConnection].set(setter, toValue(argument));
    return this;
  };
}

inherit(Socket, Duplex, {
  connect(...args) {
    const [options, callback] = splitArguments(args, 'net.connect');
    if (this[kConnection].handle) refuse('connecting a socket that is open');
    if (options.port === undefined) {
      throw errors().coded(
        TypeError,
        'ERR_MISSING_ARGS',
        'The "options" or "port" or "path" argument must be specified',
      );
    }
    if (callback) this.once('connect', callback);
    if (this.destroyed) reuse(this);
    this.connecting = true;
    this[kConnection].connect(options.host || 'localhost', toPort(options.port, 'Port'));
    return this;
  },
  _read() {
    if (this.pending) this.once('connect', () => this._read());
    else this[kConnection].setReading(true);
  },
  _write(chunk, encoding, done) {
    send(this, [{ chunk, encoding }], done);
  },
  _writev(writes, done) {
    send(this, writes, done);
  },
  _final(done) {
    if (this.connecting) this.once('connect', () => this._final(done));
    else if (this[kConnection].handle) native.shutdown(this[kConnection].handle, done);
    else done();
  },
  _destroy(error, done) {
    const connection = this[kConnection];
    const wasOpen = connection.handle !== null;
    this.connecting = false;
    if (wasOpen) connection.close(connection.resets === true, () => this.emit('close', Boolean(error)));
    else connection.setTimeout(0);
    done(error);
    if (!wasOpen) tick(this, "emits 'close'", () => this.emit('close'));
    connection.onDestroyed?.();
  },
  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },
  resetAndDestroy() {
    if (this.pending) refuse('resetAndDestroy of a socket that is not connected');
    this[kConnection].resets = true;
    return this.destroy();
  },
  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    require('internal/validate').validateNumber(delay, 'msecs');
    if (!(delay >= 0 && delay < Infinity)) throw errors().outOfRange('msecs', 'a non-negative finite number', delay);
    this[kConnection].setTimeout((this.timeout = delay));
    if (callback !== undefined) this[delay === 0 ? 'removeListener' : 'once']('timeout', callback);
    return this;
  },
  setNoDelay: setting('setNoDelay', (enable = true) => Boolean(enable)),
  ref: setting('setReferenced', () => true),
  unref: setting('setReferenced', () => false),
  // Probes show only if a peer vanishes, which none on the loopback does.
  setKeepAlive() {
    return this;
  },
  address() {
    return { ...this[kConnection].local };
  },
  get pending() {
    return this[kConnection].handle === null || this.connecting;
  },
  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },
  get bufferSize() {
    return this[kConnection].handle ? this.writableLength : undefined;
  },
  get bytesRead() {
    return this[kConnection].bytesRead;
  },
  get bytesWritten() {
    return this[kConnection].bytesSent + this.writableLength;
  },
  get _handle() {
    return refuse("a socket's _handle");
  },
});

for (const end of ['local', 'remote']) {
  for (const field of ['Address', 'Family', 'Port']) {
    addMembers(Socket.prototype, {
      get [end + field]() {
        return this[kConnection][end]?.[field.toLowerCase()];
      },
    });
  }
}

function connect(...args) {
  const [options, callback] = splitArguments(args, 'net.connect');
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

module.exports = { Socket, connect, kConnection };
