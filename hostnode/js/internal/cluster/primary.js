'use strict';
// The cluster module in the primary.

const { refuse } = require('engine/runtime');
const { pack } = require('engine/serialization');
const { defineInspect } = require('engine/web-interface');
const EventEmitter = require('events');
const { Channel } = require('internal/cluster/channel');
const { Worker } = require('internal/cluster/worker');
const { children } = require('internal/process/signals');
const quirks = require('internal/quirks/workers');
const { labelled, nextTick } = require('internal/scheduling');
const native = require('native/fork');
const { directory, isWorker, process } = require('native/process');

const MODELLED_SETTINGS = ['exec', 'args', 'execArgv', 'silent'];
const DEADLY_SIGNALS = ['SIGTERM', 'SIGKILL', 'SIGINT', 'SIGHUP', 'SIGUSR2'];

const cluster = new EventEmitter();
const channels = new WeakMap();
let lastId = 0;
let onAllGone = [];

const emitInTick = (event, value) =>
  labelled(`cluster emits '${event}'`, () => nextTick(() => cluster.emit(event, value)));

function announce(worker, event, ...args) {
  worker.emit(event, ...args);
  cluster.emit(event, worker, ...args);
}

function announceAllGone() {
  const callbacks = onAllGone;
  onAllGone = [];
  for (const callback of callbacks) callback();
}

// It is loaded once a worker listens.
let sharedPorts;

function forget(worker) {
  sharedPorts?.removeWorker(worker);
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length === 0) announceAllGone();
}

function changeState(worker, state) {
  Object.assign(worker, { state, exitedAfterDisconnect: Boolean(worker.exitedAfterDisconnect) });
}

class ChildProcess extends EventEmitter {
  #handle;
  #signal;
  // 'close' follows both the exit and the end of the channel.
  #endsLeft = 2;
  signalCode = null;
  exitCode = null;
  killed = false;

  constructor(id, env, acts) {
    super();
    const { exec, args } = cluster.settings;
    const file = require('path').resolve(directory, exec);
    this.pid = require('internal/machine').processId(id);
    const setup = { id, pid: this.pid, ppid: process.pid, argv: [file, ...args.map(String)], env };
    const handle = (this.#handle = native.fork(id, file, pack(setup), (event, code) => this.#exit(code)));
    children.set(this.pid, (signal) => this.#send(signal));
    const ends = { peer: `process ${id}`, acts, onClosed: () => this.#countEnd() };
    channels.set(this, new Channel(this, native.pipeOf(handle), ends));
  }

  #exit(code) {
    this.#handle = undefined;
    if (code < 0) this.signalCode = this.#signal;
    else this.exitCode = code;
    this.emit('exit', this.exitCode, this.signalCode);
    this.#countEnd();
  }

  #countEnd() {
    if (--this.#endsLeft === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  kill(signal = 'SIGTERM') {
    return this.#send(signal) && (this.killed = true);
  }

  #send(signal) {
    if (!DEADLY_SIGNALS.includes(signal)) refuse(`the signal ${signal}`);
    if (this.#handle === undefined) return false;
    if (native.kill(this.#handle, signal)) this.#signal ??= signal;
    return true;
  }

  static takeLine(child, event) {
    if (event === 'exit' && child.#handle !== undefined) native.noteListener(child.#handle);
    if (event === 'message') channels.get(child).takeLine();
  }
}

defineInspect(ChildProcess, () => refuse('printing a child process'));

Object.assign(Worker.prototype, {
  disconnect() {
    this.exitedAfterDisconnect = true;
    channels.get(this.process).tell({ act: 'disconnect' });
    forget(this);
    return this;
  },
  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
});

// What a worker's own messages do.
const ACTS = {
  online(worker) {
    worker.state = 'online';
    announce(worker, 'online');
  },
  listen(worker, message) {
    if (cluster.schedulingPolicy !== cluster.SCHED_RR) {
      require('native/sockets').doubt('under SCHED_NONE the kernel decides which worker takes a connection');
    }
    sharedPorts = require('internal/cluster/shared-ports');
    if (!worker.exitedAfterDisconnect) sharedPorts.addWorker(worker, channels.get(worker.process), message);
  },
  listening(worker, { address }) {
    worker.state = 'listening';
    announce(worker, 'listening', address);
  },
  unlisten(worker, { key }) {
    sharedPorts.removeWorker(worker, key);
  },
  leaving(worker, { request }) {
    worker.exitedAfterDisconnect = true;
    channels.get(worker.process).tell({ reply: request });
  },
};

function setupPrimary(options) {
  const { argv } = process;
  const settings = { args: argv.slice(2), exec: argv[1], execArgv: [], silent: false, ...cluster.settings, ...options };
  const unmodelled = Object.keys(settings).find((name) => !MODELLED_SETTINGS.includes(name));
  if (unmodelled || settings.silent || settings.execArgv.length > 0)
    refuse(`cluster settings other than exec and args`);
  cluster.settings = settings;
  emitInTick('setup', settings);
}

function fork(variables) {
  if (isWorker || !quirks.forksClusters) refuse(isWorker ? 'cluster.fork in a worker thread' : 'cluster.fork');
  setupPrimary();
  const entries = Object.entries({ ...process.env, ...variables }).filter(([, value]) => value !== undefined);
  const env = Object.fromEntries(entries.map(([name, value]) => [name, `${value}`]));
  const acts = Object.fromEntries(Object.entries(ACTS).map(([name, act]) => [name, (message) => act(worker, message)]));
  const id = ++lastId;
  const child = new ChildProcess(id, env, acts);
  const worker = new Worker({ id, process: child });
  worker.on('message', (message, handle) => cluster.emit('message', worker, message, handle));
  worker.on('newListener', (event) => ChildProcess.takeLine(child, event));
  child.once('exit', (code, signal) => {
    if (!worker.isConnected()) forget(worker);
    changeState(worker, 'dead');
    announce(worker, 'exit', code, signal);
  });
  child.once('disconnect', () => {
    sharedPorts?.removeWorker(worker);
    if (worker.isDead()) forget(worker);
    changeState(worker, 'disconnected');
    announce(worker, 'disconnect');
  });
  emitInTick('fork', worker);
  return (cluster.workers[id] = worker);
}

function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  if (workers.length === 0) labelled('cluster.disconnect callback', () => nextTick(announceAllGone));
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback === 'function') onAllGone.push(callback);
}

module.exports = Object.assign(cluster, {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
  workers: {},
  settings: {},
  SCHED_NONE: 1,
  SCHED_RR: 2,
  schedulingPolicy: 2,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});
