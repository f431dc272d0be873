'use strict';
// What cluster.Worker has on both sides of the channel.

const { refuse } = require('engine/runtime');
const { defineInspect } = require('engine/web-interface');
const EventEmitter = require('events');

class Worker extends EventEmitter {
  constructor({ id, process, state = 'none' }) {
    super();
    Object.assign(this, { exitedAfterDisconnect: undefined, state, id, process });
    process.on('error', (error) => this.emit('error', error));
    process.on('message', (message, handle) => this.emit('message', message, handle));
  }

  kill(signal) {
    this.destroy(signal);
  }

  send(...args) {
    return this.process.send(...args);
  }

  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  }

  isConnected() {
    return this.process.connected;
  }
}

defineInspect(Worker, () => refuse('printing a cluster worker'));

module.exports = { Worker };
