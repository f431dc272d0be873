'use strict';
// What a worker's servers need of the cluster module: its channel, and the set of servers to close before it leaves.

module.exports = { channel: undefined, servers: new Set() };
