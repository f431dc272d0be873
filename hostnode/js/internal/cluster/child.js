'use strict';
// The cluster module in a worker, which runs this before its script.

const { unpack } = require('engine/serialization');
const EventEmitter = require('events');
const { Channel } = require('internal/cluster/channel');
const link = require('internal/cluster/link');
const { Worker } = require('internal/cluster/worker');
const native = require('native/fork');
const { process } = require('native/process');

const { id, pid, ppid, argv, env } = unpack(native.setup).value;
Object.assign(process, { pid, ppid, argv: [process.execPath, ...argv] });
Object.assign(process.env, env);

const acts = {
  disconnect() {
    worker.exitedAfterDisconnect = true;
    closeServers(() => process.disconnect());
  },
  connection: (message) => require('internal/cluster/shared-ports').takeConnection(channel, message),
};
const channel = new Channel(process, native.parentPipe, { peer: 'the primary', acts });
const worker = new Worker({ id, process, state: 'online' });

link.channel = channel;

function closeServers(done) {
  let open = link.servers.size;
  if (open === 0) done();
  for (const server of [...link.servers]) server.close(() => --open === 0 && done());
}

function leave(state) {
  Object.assign(worker, { state, exitedAfterDisconnect: true });
  const tell = () => channel.tell({ act: 'leaving' }, () => process.disconnect());
  if (state === 'disconnecting') closeServers(tell);
  else tell();
}

Object.assign(Worker.prototype, {
  disconnect() {
    if (this.state !== 'disconnecting' && this.state !== 'destroying') leave('disconnecting');
    return this;
  },
  destroy() {
    if (this.state === 'destroying') return;
    if (!this.isConnected()) process.exit(0);
    leave('destroying');
    process.once('disconnect', () => process.exit(0));
  },
});

process.once('disconnect', () => {
  worker.emit('disconnect');
  if (!worker.exitedAfterDisconnect) process.exit(0);
});
channel.tell({ act: 'online' });

module.exports = Object.assign(new EventEmitter(), {
  isWorker: true,
  isMaster: false,
  isPrimary: false,
  worker,
  Worker,
});
