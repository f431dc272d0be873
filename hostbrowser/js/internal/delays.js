'use strict';
// Web IDL's [EnforceRange] unsigned long long, as the delays of the scheduler and of signals are.

function toDelay(value, call, place = undefined) {
  const delay = Math.trunc(value);
  if (delay >= 0 && delay <= Number.MAX_SAFE_INTEGER) return delay;
  throw require('internal/task-errors').notDelay(call, delay, place);
}

module.exports = { toDelay };
