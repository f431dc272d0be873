'use strict';
// One made-up Linux machine, the same in every run.

const { now } = require('engine/runtime');
const constants = require('internal/os-constants');
const { cpus: cpuCount } = require('native/process');

const GIB = 2 ** 30;
const UPTIME_AT_START = 3600;

const cpu = () => ({
  model: 'Virtual CPU @ 2.50GHz',
  speed: 2500,
  times: { user: 120000, nice: 0, sys: 30000, idle: 3450000, irq: 0 },
});

const loopback = () => ({
  address: '127.0.0.1',
  netmask: '255.0.0.0',
  family: 'IPv4',
  mac: '00:00:00:00:00:00',
  internal: true,
  cidr: '127.0.0.1/8',
});

const homedir = () => process.env.HOME ?? '/home/user';

module.exports = {
  arch: () => 'x64',
  availableParallelism: () => cpuCount,
  cpus: () => Array.from({ length: cpuCount }, cpu),
  endianness: () => 'LE',
  freemem: () => 6 * GIB,
  getPriority: () => constants.priority.PRIORITY_NORMAL,
  homedir,
  hostname: () => 'localhost',
  loadavg: () => [0, 0, 0],
  networkInterfaces: () => ({ lo: [loopback()] }),
  platform: () => 'linux',
  release: () => '6.1.0',
  tmpdir: () => '/tmp',
  totalmem: () => 8 * GIB,
  type: () => 'Linux',
  userInfo: () => ({ __proto__: null, uid: 1000, gid: 1000, username: 'user', homedir: homedir(), shell: '/bin/sh' }),
  uptime: () => UPTIME_AT_START + Math.floor(now() / 10) / 100,
  version: () => '#1 SMP',
  machine: () => 'x86_64',
  constants,
  EOL: '\n',
  devNull: '/dev/null',
};

// As in Node, `${os.hostname}` without a call gives the value.
for (const fn of Object.values(module.exports)) {
  if (typeof fn === 'function' && typeof fn() !== 'object') fn[Symbol.toPrimitive] = () => fn();
}
