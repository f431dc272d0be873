'use strict';
// What process and os both say of the machine. The hosts model Linux; the rest is made up.

const { assume, number, oneOf } = require('engine/made-up');

function onLinux(value) {
  assume('the machine runs Linux on x64');
  return value;
}

module.exports = {
  onLinux,
  arch: () => onLinux('x64'),
  platform: () => onLinux('linux'),
  execPath: () => oneOf('machine', '/usr/local/bin/node', '/opt/bin/node'),
  userId: () => number('machine', 1000, 0, 65534),
  // The first process has the offset 0, its parent -1, and a cluster's worker its own id.
  processId: (offset) => number('process id', 4242 + offset, 1, 2 ** 22),
};
