'use strict';
// Listeners for signals, and process.kill. The loop's part is in signals.go.

const { refuse } = require('engine/runtime');
const { signals } = require('internal/os-constants');
const { isWorker, process } = require('native/process');
const native = require('native/signals');

// By pid: the function that sends a signal to a child.
const children = new Map();

function startListening(name) {
  if (isWorker || !(name in signals)) return;
  if (name === 'SIGKILL' || name === 'SIGSTOP') refuse(`a listener for ${name}`);
  native.listen(name, () => process.emit(name, name, signals[name]));
}

function stopListening(name) {
  if (!isWorker && process.listenerCount(name) === 0) native.forget(name);
}

function kill(pid, signal) {
  if (isWorker) refuse('process.kill in a worker thread');
  const name = typeof signal === 'number' ? Object.keys(signals).find((key) => signals[key] === signal) : signal;
  if (typeof name === 'string' && name !== '' && !(name in signals)) {
    throw require('internal/errors').coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${name}`);
  }
  if (typeof signal === 'number' && name === undefined) {
    return (signal === 0 && pid === process.pid) || refuse(`the signal ${signal}`);
  }
  if (pid === process.pid)
    return native.raise(name || 'SIGTERM') || refuse('a signal that its own process does not listen for');
  return children.get(pid)?.(name || 'SIGTERM') || refuse('process.kill of a process that is no running child');
}

module.exports = { children, kill, startListening, stopListening };
