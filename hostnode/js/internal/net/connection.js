'use strict';
// The link between a net.Socket and its descriptor in the loop.

const { Buffer } = require('buffer');
const { checkHost, describe, resolve, systemError, warmUp } = require('internal/net/addresses');
const quirks = require('internal/quirks/net');
const { clearTimeout, labelled, setTimeout } = require('internal/scheduling');
const { tick } = require('internal/streams/common');
const native = require('native/sockets');

const errors = () => require('internal/errors');

class Connection {
  handle = null;
  isReading = false;
  bytesRead = 0;
  bytesSent = 0;
  local;
  remote;
  // An HTTP server takes the data past the stream. It returns true to be called again, without data, after a drain.
  consumer = null;
  closesOnInput = false;
  // Settings that wait for a descriptor.
  #settings = { setNoDelay: false, setReferenced: true };
  #timer;

  constructor(socket) {
    this.socket = socket;
  }

  open(handle, name) {
    this.handle = handle;
    this.serial = native.serialOf(handle);
    this.rename(name);
    for (const [setter, value] of Object.entries(this.#settings)) native[setter](handle, value);
  }

  rename(name) {
    native.attach(this.handle, name, (event, value) => this.#onEvent(event, value));
  }

  // The socket's callbacks run in the present asynchronous context from now on.
  renewContext() {
    if (this.handle) native.renewContext(this.handle);
  }

  set(setter, value) {
    this.#settings[setter] = value;
    if (this.handle) native[setter](this.handle, value);
  }

  noteEnds() {
    const [host, port, remoteHost, remotePort] = native.ends(this.handle);
    [this.local, this.remote] = [describe(host, port), describe(remoteHost, remotePort)];
  }

  forgetPeer() {
    Object.assign(this, { isReading: false, bytesRead: 0, bytesSent: 0, remote: undefined });
    this.#settings.setReferenced = true;
  }

  setReading(isReading) {
    if (this.handle && isReading !== this.isReading) native.setReading(this.handle, (this.isReading = isReading));
  }

  setTimeout(delay) {
    clearTimeout(this.#timer);
    const start = () => setTimeout(() => this.socket.emit('timeout'), delay).unref();
    this.#timer = delay > 0 ? labelled("a socket's timeout of", start) : undefined;
  }

  noteActivity() {
    this.#timer?.refresh();
  }

  connect(host, port) {
    const { socket } = this;
    checkHost(host, 'a connection to');
    warmUp('net');
    this.open(native.create(), 'client socket');
    this.noteActivity();
    const soon = (next) => tick('client socket', 'calls connect', next);
    resolve(host, soon, (address) => {
      if (address !== host && (socket.connecting || !quirks.lookupChecksConnecting)) {
        socket.emit('lookup', null, address, 4, host);
        this.noteActivity();
      }
      if (!socket.connecting) return;
      this.attempt = [address, port, address.includes(':') ? 6 : 4];
      if (quirks.announcesAttempts) socket.emit('connectionAttempt', ...this.attempt);
      if (this.handle) native.connect(this.handle, { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address, port);
    });
  }

  write(bytes, done) {
    if (!this.handle) return done(errors().coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    this.noteActivity();
    const fault = native.write(this.handle, bytes);
    this.bytesSent += bytes.length;
    return fault ? done(systemError(fault, 'write')) : done();
  }

  close(resets, done) {
    this.setTimeout(0);
    native.close(this.handle, resets, done);
    this.handle = null;
    this.local = undefined;
  }

  #onEvent(event, value) {
    const { socket } = this;
    if (event === 'more') return this.consumer();
    if (event === 'connected' || event === 'refused') return this.#onAnswer(event);
    this.noteActivity();
    if (event === 'data') return this.#onData(Buffer.from(value));
    if (event === 'reset') return socket.destroy(systemError('ECONNRESET', 'read'));
    if (this.closesOnInput) return socket.destroy();
    socket.push(null);
    return socket.read(0);
  }

  #onData(bytes) {
    this.bytesRead += bytes.length;
    if (this.consumer) return this.consumer(bytes);
    if (!this.socket.push(bytes)) this.setReading(false);
    return false;
  }

  #onAnswer(event) {
    const { socket } = this;
    socket.connecting = false;
    if (event === 'refused') {
      const error = systemError('ECONNREFUSED', 'connect', ...this.attempt);
      if (quirks.announcesAttempts) socket.emit('connectionAttemptFailed', ...this.attempt, error);
      socket.destroy(error);
      return;
    }
    this.noteEnds();
    this.noteActivity();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  }
}

module.exports = Connection;
