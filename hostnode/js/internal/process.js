'use strict';
// Fills in the process object, when a snippet first touches more of it than nextTick (see process.go).

const { now, refuse } = require('engine/runtime');
const EventEmitter = require('events');
const { release } = require('internal/profile');
const quirks = require('internal/quirks/process');
const { activeResources, nextTick } = require('internal/scheduling');
const native = require('native/process');
const { conform } = require('native/surface');

const EXEC_PATH = '/usr/local/bin/node';
const USER_ID = 1000;
const MEMORY = { rss: 40_000_000, heapTotal: 6_000_000, heapUsed: 4_000_000, external: 1_200_000 };

const { process } = native;
const errors = () => require('internal/errors');
const signals = () => require('internal/process/signals');
const warnings = () => require('internal/process/warnings');

const nanoseconds = () => Math.round(now() * 1e6);

function hrtime(since) {
  const time = nanoseconds();
  const [seconds, rest] = [Math.floor(time / 1e9), time % 1e9];
  if (since === undefined) return [seconds, rest];
  if (!Array.isArray(since)) throw errors().invalidArgType('time', 'Array', since);
  if (since.length !== 2) {
    if (quirks.badTimeLengthIsRangeError) throw errors().outOfRange('time', 2, since.length);
    const message = `The array "time" (length ${since.length}) must be of length 2.`;
    throw errors().coded(TypeError, 'ERR_INVALID_ARRAY_LENGTH', message);
  }
  const borrow = rest < since[1] ? 1 : 0;
  return [seconds - since[0] - borrow, rest - since[1] + borrow * 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

const memoryUsage = () => ({ ...MEMORY, ...(quirks.memoryUsageIsDetailed && { arrayBuffers: 10_000 }) });
if (quirks.memoryUsageIsDetailed) memoryUsage.rss = () => MEMORY.rss;

function exit(code) {
  if (code || code === 0 || (quirks.emptyExitArgumentClearsCode && arguments.length > 0)) {
    native.setExitCode(code);
    native.exit(code);
  }
  native.exit(undefined);
}

function setUncaughtExceptionCaptureCallback(fn) {
  if (fn !== null && typeof fn !== 'function') throw errors().invalidArgType('fn', ['Function', 'null'], fn);
  if (fn !== null && native.hasCapture()) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw errors().coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  native.setCapture(fn);
}

function getBuiltinModule(id) {
  require('internal/validate').validateString(id, 'id');
  return native.builtin(id);
}

// The environment holds only strings.
const env = new Proxy({}, { set: (variables, name, value) => Reflect.set(variables, `${name}`, `${value}`) });

const prototype = Object.create(EventEmitter.prototype, {
  constructor: { value: function process() {}, writable: true, configurable: true },
});
prototype.constructor.prototype = prototype;
Object.setPrototypeOf(process, prototype);
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
EventEmitter.call(process);

Object.assign(process, {
  title: 'node',
  version: release,
  versions: conform({ node: release.slice(1), ...quirks.versions }, 'process.versions'),
  arch: 'x64',
  platform: 'linux',
  release: conform({ name: 'node' }, 'process.release'),
  domain: null,
  uptime: () => now() / 1000,
  getActiveResourcesInfo: () => activeResources(),
  memoryUsage,
  exit,
  kill: (pid, signal) => signals().kill(pid, signal),
  hrtime,
  getuid: () => USER_ID,
  geteuid: () => USER_ID,
  getgid: () => USER_ID,
  getegid: () => USER_ID,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => native.hasCapture(),
  emitWarning: (warning, type, code) => warnings().emitWarning(warning, type, code),
  nextTick,
  getBuiltinModule,
  cwd: () => native.directory,
  env,
  argv: [EXEC_PATH, native.entryPath],
  execArgv: [],
  pid: 4242,
  ppid: 4241,
  execPath: EXEC_PATH,
  argv0: 'node',
});

if (native.isWorker) {
  const { argv, env: variables } = require('internal/workers/inside');
  process.argv = [EXEC_PATH, ...argv];
  Object.assign(env, variables);
}

const accessor = (get, set) => ({ get, set, enumerable: true, configurable: true });

Object.defineProperties(process, {
  _exiting: accessor(native.isExiting),
  stdout: accessor(() => require('internal/process/stdio').streamOf(1)),
  stderr: accessor(() => require('internal/process/stdio').streamOf(2)),
});
conform(process, 'process');
// Older releases have no exitCode until it is assigned.
Object.defineProperty(process, 'exitCode', accessor(native.getExitCode, native.setExitCode));

const isSignal = (event) => typeof event === 'string' && event.startsWith('SIG');

// Node starts with these three listeners.
process.on('newListener', function startListeningIfSignal(event) {
  if (event === 'multipleResolves' && quirks.emitsMultipleResolves) refuse("the 'multipleResolves' event of process");
  if (isSignal(event)) signals().startListening(event);
});
process.on('removeListener', function stopListeningIfSignal(event) {
  if (isSignal(event)) signals().stopListening(event);
});
process.on('warning', function onWarning(warning) {
  warnings().print(warning);
});

const { emit, listenerCount } = EventEmitter.prototype;

// The events for which Node ignores what emit returns.
const ANNOUNCEMENTS = ['beforeExit', 'exit', 'uncaughtExceptionMonitor'];

exports.listens = (event) => {
  if (process.emit === emit) return Reflect.apply(listenerCount, process, [event]) > 0;
  return ANNOUNCEMENTS.includes(event) || refuse(`'${event}' with a replaced process.emit`);
};
