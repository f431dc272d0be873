'use strict';
// What a thread was given by its parent. A worker runs this before its script.

const { setup, threadId } = require('native/workers');

const MAIN = { parentPort: null, workerData: null, environmentData: new Map(), threadName: '' };

module.exports = { threadId, ...(setup === undefined ? MAIN : require('engine/serialization').unpack(setup).value) };
