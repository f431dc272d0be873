'use strict';
// The connections that fetch keeps to the snippet's own servers, and when each is ready for a request.

const { refuse } = require('engine/runtime');
const { warmUp } = require('internal/net/addresses');
const { connect, kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { labelled, queueMicrotask, setImmediate } = require('internal/scheduling');
const network = require('native/network');

const DEFAULT_IDLE_TIME = 4000;
const LONGEST_SILENCE = 300000;

function afterMicrotasks(count, next) {
  if (count === 0) next();
  else labelled('fetch goes on', () => queueMicrotask(() => afterMicrotasks(count - 1, next)));
}

// Where V8 compiles fetch's parser in the background, connections wait for it. This holds them, and is null afterwards.
let awaitingParser = quirks.fetchAwaitsParser ? undefined : null;

function compileParser() {
  if (awaitingParser !== undefined) return;
  const release = () => {
    const waiting = awaitingParser;
    awaitingParser = null;
    for (const next of waiting) next();
  };
  awaitingParser = [];
  network.awaitParser(release);
}

// One place for a connection, which carries one request at a time. A request takes the oldest that is free, even if
// that has lost its connection.
class Line {
  socket = null;
  isBusy = false;
  #cancelExpiry;

  constructor(host, port) {
    this.host = host;
    this.port = port;
  }

  // Passes on the socket at once, and calls write when that takes a request.
  take(listen, write) {
    const isIdle = this.socket?.writable;
    this.isBusy = true;
    this.#cancelExpiry?.();
    if (!isIdle) this.#connect(write);
    listen(this.socket.ref().setTimeout(LONGEST_SILENCE));
    if (isIdle && quirks.fetchChecksIdleSocket) labelled('fetch checks its socket', () => setImmediate(write));
    else if (isIdle) write();
  }

  #connect(write) {
    compileParser();
    const socket = connect({ host: this.host.replace(/[[\]]/g, ''), port: this.port, noDelay: true });
    const goOn = () => afterMicrotasks(quirks.fetchMicrotasksAfterConnect, write);
    this.socket = socket;
    socket[kConnection].rename('fetch');
    socket.on('error', () => {}).on('timeout', () => this.#expire(socket));
    socket.on('connect', () => {
      warmUp('fetch connection');
      if (awaitingParser) awaitingParser.push(goOn);
      else goOn();
    });
  }

  #expire(socket) {
    if (socket.timeout === LONGEST_SILENCE) refuse("a fetch that waits five minutes for the snippet's own server");
    if (!quirks.fetchIdleTimeIsCoarse) return socket.destroy();
    this.#cancelExpiry = network.awaitCoarseTimer(() => socket.destroy());
    return socket.once('close', this.#cancelExpiry);
  }

  free() {
    this.isBusy = false;
  }

  // The hint is the server's Keep-Alive header.
  release(keepsAlive, hint) {
    const seconds = /timeout=(\d+)/.exec(hint)?.[1];
    const idleTime = seconds === undefined ? DEFAULT_IDLE_TIME : seconds * 1000 - quirks.fetchIdleMargin;
    if (keepsAlive && idleTime > 0) {
      this.socket.unref().setTimeout(idleTime);
      labelled('fetch frees its socket', () => setImmediate(() => this.free()));
    } else {
      this.socket.once('close', () => this.free()).destroy();
    }
  }
}

const lines = [];

function freeLine(host, port) {
  const found = lines.find((line) => line.host === host && line.port === port && !line.isBusy);
  return found ?? lines[lines.push(new Line(host, port)) - 1];
}

module.exports = { afterMicrotasks, freeLine };
