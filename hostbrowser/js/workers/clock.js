'use strict';
// A worker's time origin is its own start. This runs before any library that reads the clock.

const runtime = require('engine/runtime');

// `elapsed` counts from the start of the run.
function startAt(elapsed) {
  const { now, timeOrigin } = runtime;
  const offset = runtime.startUpTime + elapsed;
  Object.assign(runtime, { now: () => now() - offset, timeOrigin: timeOrigin + offset });
}

module.exports = { startAt };
