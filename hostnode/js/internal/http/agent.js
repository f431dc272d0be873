'use strict';
// http.Agent: gives each request a socket, and keeps idle ones for later.

const { refuse } = require('engine/runtime');
const EventEmitter = require('events');
const { runIn } = require('internal/context');
const Table = require('internal/http/agent-table');
const { connect, kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { hide, inherit } = require('internal/streams/common');

const HINT_MARGIN = 1000;
const TABLES = ['requests', 'sockets', 'freeSockets'];

const kPool = Symbol('pool');

function closeIdle() {
  this.destroy();
}

// An exchange is a request's side of a connection (see exchange.js).
class Pool {
  requests = new Table();
  sockets = new Table();
  freeSockets = new Table();
  #exchanges = new WeakMap();

  constructor(agent) {
    this.agent = agent;
  }

  add(exchange) {
    const { agent } = this;
    const { request, options } = exchange;
    const name = agent.getName(options);
    for (const table of TABLES) this[table].prepare(name);
    const usable = [...this.freeSockets.of(name)].filter((socket) => !socket.destroyed);
    const idle = usable.at(agent.scheduling === 'fifo' ? 0 : -1);
    if (idle) {
      this.freeSockets.remove(name, idle);
      this.sockets.add(name, idle);
      idle.off('error', closeIdle).ref()[kConnection].closesOnInput = false;
      request.reusedSocket = true;
      this.#reuse(exchange, idle);
    } else if (agent.maxSockets === Infinity || this.sockets.of(name).size < agent.maxSockets) {
      this.#assign(exchange, this.#open(name, exchange));
    } else {
      this.#exchanges.set(request, exchange);
      this.requests.add(name, request);
    }
  }

  #reuse(exchange, socket) {
    runIn(exchange.context, () => {
      socket[kConnection]?.renewContext();
      this.#assign(exchange, socket);
    });
  }

  #assign(exchange, socket) {
    const { timeout } = exchange.request;
    this.#exchanges.set(socket, exchange);
    exchange.takeSocket(socket);
    if (timeout !== undefined && timeout !== (this.agent.options.timeout || 0)) socket.setTimeout(timeout);
  }

  #open(name, { options, request }) {
    const { agent } = this;
    const timeout = (quirks.requestTimeoutStartsEarly && request.timeout) || (agent.options.timeout ?? options.timeout);
    const socket = agent.createConnection({ host: options.host, port: options.port, noDelay: true, timeout });
    this.sockets.add(name, socket);
    socket.on('free', () => this.#release(name, socket));
    const forget = () => this.#forget(name, socket);
    socket.on('close', forget).once('agentRemove', () => socket.off('close', forget) && forget());
    socket.on('timeout', () => this.freeSockets.of(name).has(socket) && socket.destroy());
    return socket;
  }

  #forget(name, socket) {
    this.sockets.remove(name, socket);
    this.freeSockets.remove(name, socket);
    const [next] = this.requests.of(name);
    const exchange = next && this.#exchanges.get(next);
    if (exchange) runIn(exchange.context, () => this.#release(name, this.#open(name, exchange)));
  }

  // How long an idle socket is kept: 0 is for good, and a negative time not at all.
  #idleTime({ res }) {
    const own = this.agent.options.timeout || 0;
    const hint = quirks.followsKeepAliveHint && /^timeout=(\d+)/.exec(res?.headers['keep-alive'])?.[1];
    if (!hint) return own;
    return hint * 1000 > HINT_MARGIN ? Math.min(own, hint * 1000 - HINT_MARGIN) : -1;
  }

  #release(name, socket) {
    const { agent } = this;
    const [next] = this.requests.of(name);
    if (next && socket.writable) {
      this.requests.remove(name, next);
      this.#reuse(this.#exchanges.get(next), socket);
      return;
    }
    const { request } = this.#exchanges.get(socket);
    const idleTime = this.#idleTime(request);
    const hasRoom = this.freeSockets.of(name).size < agent.maxFreeSockets;
    if (!socket.writable || !request.shouldKeepAlive || !agent.keepAlive || !hasRoom || idleTime < 0) {
      socket.destroy();
      return;
    }
    if (socket.timeout !== idleTime) socket.setTimeout(idleTime);
    socket.unref().once('error', closeIdle)[kConnection].closesOnInput = quirks.idleSocketClosesOnInput;
    this.sockets.remove(name, socket);
    this.freeSockets.add(name, socket);
  }
}

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  if (options?.maxTotalSockets || options?.proxyEnv) refuse('this option of http.Agent');
  EventEmitter.call(this);
  hide(this, kPool, new Pool(this));
  Object.assign(this, {
    options: { __proto__: null, ...options },
    defaultPort: 80,
    protocol: 'http:',
  });
  for (const name of TABLES) {
    const [get, set] = [() => this[kPool][name].shown, () => refuse(`setting agent.${name}`)];
    Object.defineProperty(this, name, { get, set, enumerable: true, configurable: true });
  }
  Object.assign(this, {
    keepAliveMsecs: options?.keepAliveMsecs || 1000,
    keepAlive: options?.keepAlive || false,
    maxSockets: options?.maxSockets || Infinity,
    maxFreeSockets: options?.maxFreeSockets || 256,
    scheduling: options?.scheduling || 'lifo',
  });
}

inherit(Agent, EventEmitter, {
  createConnection: connect,
  getName: ({ host, port } = {}) => `${host || 'localhost'}:${port || ''}:`,
  destroy() {
    const { freeSockets, sockets } = this[kPool];
    for (const socket of [...freeSockets.all(), ...sockets.all()]) socket.destroy();
  },
  [Symbol.for('nodejs.util.inspect.custom')]: () => refuse('printing a whole http.Agent'),
});

module.exports = { Agent, defaults: { agent: new Agent(quirks.defaultAgent) }, kPool };
