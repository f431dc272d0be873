'use strict';
'use audit';
// process.hrtime and process.uptime.

const { oneOf } = require('engine/made-up');
const { now } = require('engine/runtime');
const quirks = require('internal/quirks/process');

const errors = () => require('internal/errors');

// This clock began when the machine did.
const nanoseconds = () => Math.round(now() * 1e6) + oneOf('clock', 0, 987_654e9);

// The reading behind each pair keeps its tag, which the two halves cannot.
const readings = new WeakMap();

function hrtime(since) {
  const time = nanoseconds();
  if (since === undefined) {
    const pair = [Math.floor(time / 1e9), time % 1e9];
    readings.set(pair, time);
    return pair;
  }
  if (!Array.isArray(since)) throw errors().invalidArgType('time', 'Array', since);
  if (since.length !== 2) {
    if (quirks.badTimeLengthIsRangeError) throw errors().outOfRange('time', 2, since.length);
    const message = `The array "time" (length ${since.length}) must be of length 2.`;
    throw errors().coded(TypeError, 'ERR_INVALID_ARRAY_LENGTH', message);
  }
  const start = since[0] * 1e9 + since[1];
  const difference = time - (`${readings.get(since)}` === `${start}` ? readings.get(since) : start);
  return [Math.floor(difference / 1e9), ((difference % 1e9) + 1e9) % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

module.exports = { hrtime, uptime: () => now() / 1000 };
