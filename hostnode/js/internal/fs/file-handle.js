'use strict';
// What fs.promises.open gives.

const { Promise, refuse } = require('engine/runtime');
const quirks = require('internal/quirks/io');
const operations = require('internal/fs/operations');
const { runPromised } = require('internal/fs/promised');

const streams = () => require('internal/fs/streams');

const CLOSED = -1;
const UNMODELLED = ['chmod', 'chown', 'utimes', 'readv', 'writev', 'getAsyncId', 'readableWebStream'];

// By handle: { fd, running, closing, whenIdle }. A handle closes only once its calls have ended.
const states = new WeakMap();

function fileClosed(syscall) {
  return Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
}

// Keeps a handle open until the returned function is called.
function hold(handle) {
  const state = states.get(handle);
  state.running++;
  return () => --state.running === 0 && state.whenIdle?.();
}

function use(handle, name, args, { route = 'handle', operation = operations[name] } = {}) {
  const state = states.get(handle);
  if (state.fd === CLOSED) return new Promise((resolve, reject) => reject(fileClosed(name)));
  const onOutcome = hold(handle);
  function withDescriptor(call) {
    call.route = route;
    return operation(call, state.fd, ...args);
  }
  return runPromised(`filehandle.${name}`, withDescriptor, [], { onOutcome });
}

// Gives { bytesRead, buffer } or { bytesWritten, buffer }.
function transfer(handle, name, key, args) {
  function operation(call, ...rest) {
    const prototype = quirks.handleResultsHaveNoPrototype ? null : Object.prototype;
    const work = operations[name](call, ...rest);
    call.conversions.push((count) => ({ __proto__: prototype, [key]: count, buffer: call.buffer }));
    return work;
  }
  return use(handle, name, args, { operation });
}

function close(handle) {
  const state = states.get(handle);
  if (state.fd === CLOSED) return new Promise((resolve) => resolve());
  if (state.closing) return state.closing;
  function closeNow() {
    const { fd } = state;
    if (quirks.handleIsEmitter) state.fd = CLOSED;
    function operation(call) {
      call.route = 'handleClose';
      return operations.close(call, fd);
    }
    return runPromised('filehandle.close', operation, []);
  }
  if (!quirks.handleIsEmitter) return closeNow();
  state.closing =
    state.running === 0 ? closeNow() : new Promise((resolve) => (state.whenIdle = () => resolve(closeNow())));
  handle.emit('close');
  return state.closing;
}

class FileHandle extends (quirks.handleIsEmitter ? require('events') : Object) {
  constructor(fd) {
    super();
    states.set(this, { fd, running: 0, closing: undefined, whenIdle: undefined });
    this.close = () => close(this);
  }

  get fd() {
    return states.get(this).fd;
  }

  read(...args) {
    return transfer(this, 'read', 'bytesRead', args);
  }

  write(...args) {
    return transfer(this, 'write', 'bytesWritten', args);
  }

  readFile(options) {
    return use(this, 'readFile', [options], { route: 'handleReadFile' });
  }

  writeFile(data, options) {
    return use(this, 'writeFile', [data, options], { route: 'handleWriteFile' });
  }

  appendFile(data, options) {
    return use(this, 'writeFile', [data, options], { route: 'handleWriteFile' });
  }

  createReadStream(options) {
    return new (streams().ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (streams().WriteStream)(undefined, { ...options, fd: this });
  }

  readLines(options) {
    const { Base } = require('internal/readline/interface');
    return new Base({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  stat(options) {
    return use(this, 'fstat', [options]);
  }

  truncate(length) {
    return use(this, 'ftruncate', [length]);
  }

  sync() {
    return use(this, 'fsync', []);
  }

  datasync() {
    return use(this, 'fdatasync', []);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse('the printed form of a FileHandle');
  }
}

for (const name of UNMODELLED) {
  const value = () => refuse(`filehandle.${name}`);
  Object.defineProperty(FileHandle.prototype, name, { value, writable: true, configurable: true });
}

if (Symbol.asyncDispose) {
  FileHandle.prototype[Symbol.asyncDispose] = async function dispose() {
    return quirks.disposalAwaitsClose ? await this.close() : this.close();
  };
}

module.exports = { FileHandle, hold, isFileHandle: (value) => states.has(value) };
