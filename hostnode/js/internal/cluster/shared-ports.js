'use strict';
// Servers in a cluster. The primary listens, and hands each connection to the worker that has waited longest.

const { describe, systemError } = require('internal/net/addresses');
const { openListener } = require('internal/net/listener');
const native = require('native/sockets');

// In the primary: one port and the workers that share it.
class Rota {
  members = new Map();
  #idle = [];
  #waiting = [];

  constructor(address, port) {
    this.listener = openListener(address ?? '::', port, (handle) => {
      this.#waiting.push(native.park(handle));
      this.#handOut();
    });
  }

  add(worker, offer) {
    this.members.set(worker, offer);
    this.#release(worker);
  }

  #release(worker) {
    this.#idle.push(worker);
    this.#handOut();
  }

  #handOut() {
    this.#idle = this.#idle.filter((worker) => this.members.has(worker));
    if (this.#idle.length === 0 || this.#waiting.length === 0) return;
    const [worker, ticket] = [this.#idle.shift(), this.#waiting.shift()];
    this.members.get(worker)(ticket, ({ isAccepted }) => {
      if (!isAccepted) this.#waiting.push(ticket);
      this.#release(worker);
    });
  }
}

const rotas = new Map();

function addWorker(worker, channel, { request, key, address, port }) {
  const rota = rotas.get(key) ?? new Rota(address, port);
  channel.tell({ reply: request, bound: rota.listener?.address });
  if (rota.listener === null) return;
  rotas.set(key, rota);
  rota.add(worker, (ticket, onReply) => channel.tell({ act: 'connection', key, ticket }, onReply));
}

// Without a key, the worker leaves every port.
function removeWorker(worker, onlyKey) {
  for (const [key, rota] of rotas) {
    if ((onlyKey ?? key) !== key || !rota.members.delete(worker) || rota.members.size > 0) continue;
    rota.listener.close();
    rotas.delete(key);
  }
}

// In a worker: its servers, by key.
const acceptors = new Map();

function join(acceptor, address, port) {
  const { channel, servers } = require('internal/cluster/link');
  const { server } = acceptor;
  const key = `${address}:${port}`;
  if (acceptors.has(key)) require('engine/runtime').refuse("two servers of a cluster's worker on one port");
  acceptors.set(key, acceptor);
  server.once('listening', () => {
    require('cluster').worker.state = 'listening';
    const addressType = address !== null && describe(address).family === 'IPv6' ? 6 : 4;
    channel.tell({
      act: 'listening',
      address: { addressType, address, port: server.address()?.port ?? port, fd: undefined },
    });
  });
  channel.tell({ act: 'listen', key, address, port }, ({ bound }) => {
    if (bound === undefined) {
      acceptors.delete(key);
      server.emit('error', Object.assign(systemError('EADDRINUSE', 'bind', `${address}`, port), { address }));
      return;
    }
    const close = () => {
      acceptors.delete(key);
      servers.delete(server);
      channel.tell({ act: 'unlisten', key });
    };
    servers.add(server);
    // The channel to the primary keeps a worker alive in any case.
    acceptor.start({ address: bound, close, setReferenced() {} });
  });
}

function takeConnection(channel, { request, key, ticket }) {
  const acceptor = acceptors.get(key);
  channel.tell({ reply: request, isAccepted: acceptor !== undefined });
  acceptor?.accept(native.claim(ticket));
}

module.exports = { addWorker, join, removeWorker, takeConnection };
