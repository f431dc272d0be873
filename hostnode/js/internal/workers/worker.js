'use strict';
// The Worker object. The thread itself is in worker.go.

const { Promise, refuse } = require('engine/runtime');
const { defineInspect } = require('engine/web-interface');
const EventEmitter = require('events');
const { MessageChannel, followListeners, handleOf, packMessage } = require('internal/messaging/ports');
const quirks = require('internal/quirks/workers');
const { labelled, nextTick } = require('internal/scheduling');
const { environmentData } = require('internal/workers/inside');
const { directory, isLoaded, process } = require('native/process');
const native = require('native/workers');

const errors = () => require('internal/errors');

const UNMODELLED_OPTIONS = ['stdin', 'resourceLimits'];
const OUTPUTS = ['stdout', 'stderr'];

function fileOf(filename) {
  if (filename?.href !== undefined && filename.protocol === 'data:') refuse('a worker from a data: URL');
  if (filename?.href !== undefined) return require('url').fileURLToPath(filename);
  if (typeof filename !== 'string') throw errors().invalidArgType('filename', ['string', 'URL'], filename);
  if (/^\.{0,2}\//.test(filename)) return require('path').resolve(directory, filename);
  const scheme = /^(file:\/\/|data:)/.exec(filename)?.[0];
  const advice = scheme ? ` Wrap ${scheme === 'data:' ? 'data:' : 'file://'} URLs with \`new URL\`.` : '';
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw errors().coded(TypeError, 'ERR_WORKER_PATH', `${rule}${advice} Received "${filename}"`);
}

function environmentFor(env) {
  if (typeof env === 'symbol') refuse('a worker that shares its environment');
  const source = env ?? (isLoaded() ? process.env : {});
  return Object.fromEntries(Object.entries(source).map(([name, value]) => [name, `${value}`]));
}

class Worker extends EventEmitter {
  // Both are undefined once the worker has exited.
  #handle;
  #port;
  #name;
  // The streams that the options ask for, by name.
  #outputs = {};

  constructor(filename, options = {}) {
    super();
    for (const name of UNMODELLED_OPTIONS) if (options[name]) refuse(`the ${name} option of a Worker`);
    if (options.execArgv?.length > 0) refuse('the execArgv option of a Worker');
    if (options.eval && typeof filename !== 'string') {
      throw errors().invalidArgValue('options.eval', options.eval, "must be false when 'filename' is not a string");
    }
    const file = options.eval ? '' : fileOf(filename);
    this.#name = options.name?.trim() || quirks.defaultThreadName;
    this.#handle = native.prepare((event, argument) => this.#hear(event, argument));
    for (const name of OUTPUTS) if (options[name]) this.#capture(name);
    const { port1, port2: parentPort } = new MessageChannel();
    this.#port = port1;
    const setup = {
      parentPort,
      workerData: options.workerData,
      environmentData,
      threadName: this.#name,
      argv: [file || '[worker eval]', ...(options.argv ?? []).map(String)],
      env: environmentFor(options.env),
    };
    const [parcel, carried] = packMessage(setup, [parentPort, ...(options.transferList ?? [])]);
    native.start(this.#handle, handleOf(port1), file, file === '' ? filename : '', parcel, carried);
    this.#forwardMessages(port1);
    if (isLoaded()) labelled("process emits 'worker'", () => nextTick(() => process.emit('worker', this)));
  }

  #capture(name) {
    const index = OUTPUTS.indexOf(name);
    const read = () => this.#handle && native.readOutput(this.#handle, index);
    native.capture(this.#handle, index);
    this.#outputs[name] = new (require('internal/streams/readable').Readable)({ read });
  }

  #forwardMessages(port) {
    port.on('message', (message) => this.emit('message', message));
    port.unref();
    this.on('newListener', (event) => {
      if (event === 'message' && this.listenerCount(event) === 0) followListeners(port, 1);
      if (event === 'online' && this.#handle) native.watchOnline(this.#handle);
      if ((event === 'error' || event === 'exit') && this.#handle) native.noteListener(this.#handle, event);
    });
    this.on(
      'removeListener',
      (event) => event === 'message' && this.listenerCount(event) === 0 && followListeners(port, 0),
    );
  }

  #hear(event, argument) {
    if (OUTPUTS.includes(event)) return Array.from(argument, (text) => this.#outputs[event].push(text));
    if (event === 'online') return this.emit(event);
    if (event === 'error') return this.emit(event, require('internal/workers/errors').unpackError(argument));
    this.removeAllListeners('message');
    this.#handle = this.#port = undefined;
    for (const output of Object.values(this.#outputs)) output.push(null);
    this.emit(event, argument);
    return this.removeAllListeners();
  }

  postMessage(...args) {
    this.#port?.postMessage(...args);
  }

  terminate(callback) {
    if (callback !== undefined) refuse('Worker.terminate with a callback');
    if (this.#handle === undefined) return Promise.resolve();
    this.ref();
    native.terminate(this.#handle);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref() {
    if (this.#handle) native.setReferenced(this.#handle, true);
    this.#port?.ref();
  }

  unref() {
    if (Object.keys(this.#outputs).length > 0) refuse('unref of a Worker with the stdout or stderr option');
    if (this.#handle) native.setReferenced(this.#handle, false);
    this.#port?.unref();
  }

  get threadId() {
    return this.#handle ? native.idOf(this.#handle) : -1;
  }

  get threadName() {
    return this.#handle ? this.#name : null;
  }

  get stdout() {
    return this.#outputs.stdout ?? refuse('Worker.stdout without the stdout option');
  }

  get stderr() {
    return this.#outputs.stderr ?? refuse('Worker.stderr without the stderr option');
  }

  get stdin() {
    return null;
  }
}

for (const name of ['resourceLimits', 'performance', 'getHeapSnapshot', 'getHeapStatistics', 'cpuUsage']) {
  Object.defineProperty(Worker.prototype, name, { get: () => refuse(`Worker.${name}`) });
}
if (quirks.isDisposable) {
  Worker.prototype[Symbol.asyncDispose] = async function dispose() {
    await this.terminate();
  };
}
defineInspect(Worker, () => refuse('printing a Worker'));

module.exports = { Worker };
