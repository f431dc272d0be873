'use strict';
// A Linux machine, whose details are made up.

const { assume, number, oneOf } = require('engine/made-up');
const { now } = require('engine/runtime');
const { arch, onLinux, platform, userId } = require('internal/machine');
const constants = require('internal/os-constants');
const { cpus } = require('native/process');

const GIB = 2 ** 30;

const detail = (shown, other) => oneOf('machine', shown, other);
const load = (shown) => number('memory', shown, 0, 2 ** 40);

function cpuCount() {
  assume(`the machine has ${cpus} processors (--cpus)`);
  return cpus;
}

const cpu = () => ({
  model: detail('Virtual CPU @ 2.50GHz', 'Another model'),
  speed: number('machine', 2500, 0, 6000),
  times: { user: load(120000), nice: load(0), sys: load(30000), idle: load(3450000), irq: load(0) },
});

const loopback = () => ({
  address: '127.0.0.1',
  netmask: '255.0.0.0',
  family: 'IPv4',
  mac: '00:00:00:00:00:00',
  internal: true,
  cidr: '127.0.0.1/8',
});

const homedir = () => process.env.HOME ?? detail('/home/user', '/root');

// As in Node, `${os.hostname}` without a call gives the value.
const PRIMITIVES = {
  arch,
  availableParallelism: cpuCount,
  endianness: () => 'LE',
  freemem: () => number('memory', 6 * GIB, 1, 2 ** 40),
  homedir,
  hostname: () => detail('localhost', 'another-host'),
  platform,
  release: () => detail('6.1.0', '5.15.7-generic'),
  tmpdir: () => onLinux('/tmp'),
  totalmem: () => number('machine', 8 * GIB, GIB / 4, 2 ** 40),
  type: () => onLinux('Linux'),
  uptime: () => 3600 + Math.floor(now() / 10) / 100,
  version: () => detail('#1 SMP', '#27 PREEMPT'),
  machine: () => onLinux('x86_64'),
};
for (const fn of Object.values(PRIMITIVES)) fn[Symbol.toPrimitive] = () => fn();

module.exports = {
  ...PRIMITIVES,
  cpus: () => Array.from({ length: cpuCount() }, cpu),
  getPriority: () => constants.priority.PRIORITY_NORMAL,
  loadavg: () => [load(0), load(0), load(0)],
  networkInterfaces: () => ({ lo: [loopback()], ...detail({}, { eth0: [{ ...loopback(), internal: false }] }) }),
  userInfo: () => ({
    __proto__: null,
    uid: userId(),
    gid: userId(),
    username: detail('user', 'root'),
    homedir: homedir(),
    shell: detail('/bin/sh', '/usr/bin/zsh'),
  }),
  constants,
  EOL: '\n',
  devNull: '/dev/null',
};
