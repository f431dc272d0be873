'use strict';
// How long the loop has waited in its poll phase, and how long it has been busy.

const { clockError, now, refuse } = require('engine/runtime');
const meters = require('native/meters');

// Both parts are readings of the clock, so each takes a share of its error.
const idleTime = () => meters.idleTime() && meters.idleTime() + clockError() / 3;

function eventLoopUtilization(earlier, earliest) {
  if (!meters.hasStarted()) return { idle: 0, active: 0, utilization: 0 };
  let [to, from] = [earlier, earliest];
  if (!earliest) {
    const idle = idleTime();
    [to, from] = [{ idle, active: clockError() + meters.loopTime() - idle }, earlier || { idle: 0, active: 0 }];
  }
  const [idle, active] = [to.idle - from.idle, to.active - from.active];
  return { idle, active, utilization: active / (idle + active) };
}

const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return now();
  },
  get idleTime() {
    return idleTime();
  },
  get loopStart() {
    return meters.hasStarted() ? now() - meters.loopTime() : -1;
  },
};
for (const name of ['nodeStart', 'v8Start', 'environment', 'loopExit', 'bootstrapComplete', 'uvMetricsInfo']) {
  Object.defineProperty(nodeTiming, name, { get: () => refuse(`performance.nodeTiming.${name}`), enumerable: true });
}
for (const name of ['toJSON', Symbol.for('nodejs.util.inspect.custom')]) {
  Object.defineProperty(nodeTiming, name, { value: () => refuse('printing the whole of performance.nodeTiming') });
}

module.exports = { eventLoopUtilization, nodeTiming };
