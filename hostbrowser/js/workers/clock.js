'use strict';
'use audit';
// A worker's time origin is its own start. This runs before any library that reads the clock.

const runtime = require('engine/runtime');

// `elapsed` counts from the start of the run.
function startAt(elapsed) {
  const { now, timeOrigin } = runtime;
  const offset = runtime.startUpTime + elapsed;
  Object.assign(runtime, { now: (moment) => now(moment) - offset, timeOrigin: () => timeOrigin() + offset });
}

module.exports = { startAt };
