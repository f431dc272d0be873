'use strict';
// Fills in the process object, when a snippet first touches more of it than nextTick (see process.go).

const madeUp = require('engine/made-up');
const { refuse } = require('engine/runtime');
const EventEmitter = require('events');
const machine = require('internal/machine');
const { hrtime, uptime } = require('internal/process/clocks');
const { release } = require('internal/profile');
const quirks = require('internal/quirks/process');
const { nextTick } = require('internal/scheduling');
const native = require('native/process');
const { conform } = require('native/surface');

const MEMORY = { rss: 40_000_000, heapTotal: 6_000_000, heapUsed: 4_000_000, external: 1_200_000 };

const { process } = native;
const errors = () => require('internal/errors');
const signals = () => require('internal/process/signals');
const warnings = () => require('internal/process/warnings');

const bytes = (shown) => madeUp.number('memory', shown, shown / 100, 2 ** 32);
function memoryUsage() {
  const usage = { ...MEMORY, ...(quirks.memoryUsageIsDetailed && { arrayBuffers: 10_000 }) };
  for (const key of Object.keys(usage)) usage[key] = bytes(usage[key]);
  return usage;
}
if (quirks.memoryUsageIsDetailed) memoryUsage.rss = () => bytes(MEMORY.rss);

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
const env = new Proxy(
  {},
  {
    set(variables, name, value) {
      if (name === 'TZ' && !/^(Etc\/)?(UTC|GMT)$/.test(value)) refuse('another time zone than UTC');
      return Reflect.set(variables, `${name}`, `${value}`);
    },
    get(variables, name) {
      if (typeof name === 'string' && !(name in variables)) madeUp.assume('no environment variable is set');
      return variables[name];
    },
  },
);

const prototype = Object.create(EventEmitter.prototype, {
  constructor: { value: function process() {}, writable: true, configurable: true },
});
prototype.constructor.prototype = prototype;
Object.setPrototypeOf(process, prototype);
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
EventEmitter.call(process);

Object.assign(process, {
  versions: conform({ node: release.slice(1), ...quirks.versions }, 'process.versions'),
  release: conform({ name: 'node' }, 'process.release'),
  domain: null,
  uptime,
  getActiveResourcesInfo: () => native.activeResources(),
  memoryUsage,
  exit,
  kill: (pid, signal) => signals().kill(pid, signal),
  hrtime,
  getuid: () => machine.userId(),
  geteuid: () => machine.userId(),
  getgid: () => machine.userId(),
  getegid: () => machine.userId(),
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => native.hasCapture(),
  emitWarning: (warning, type, code) => warnings().emitWarning(warning, type, code),
  nextTick,
  getBuiltinModule,
  cwd: () => native.directory,
  env,
  execArgv: [],
});

const inside = native.isWorker && require('internal/workers/inside');
if (inside) Object.assign(env, inside.env);

const commandName = () => madeUp.oneOf('machine', 'node', machine.execPath());

const ON_FIRST_READ = {
  version() {
    madeUp.assume(`Node's release is ${release}`);
    return release;
  },
  arch: machine.arch,
  platform: machine.platform,
  argv: () => [machine.execPath(), ...(inside ? inside.argv : [native.entryPath])],
  pid: () => machine.processId(0),
  ppid: () => machine.processId(-1),
  execPath: machine.execPath,
  title: commandName,
  argv0: commandName,
};
for (const [name, make] of Object.entries(ON_FIRST_READ)) madeUp.onFirstRead(process, name, make);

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
