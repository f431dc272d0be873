'use strict';
'use audit';
// process.hrtime and process.uptime.

const { now } = require('engine/runtime');
const quirks = require('internal/quirks/process');

const errors = () => require('internal/errors');

const nanoseconds = () => Math.round(now() * 1e6);

function hrtime(since) {
  const time = nanoseconds();
  const [seconds, rest] = [Math.floor(time / 1e9), time % 1e9];
  if (since === undefined) return [seconds, rest];
  if (!Array.isArray(since)) throw errors().invalidArgType('time', 'Array', since);
  if (since.length !== 2) {
    if (quirks.badTimeLengthIsRangeError) throw errors().outOfRange('time', 2, since.length);
    const message = `The array "time" (length ${since.length}) must be of length 2.`;
    throw errors().coded(TypeError, 'ERR_INVALID_ARRAY_LENGTH', message);
  }
  const borrow = rest < since[1] ? 1 : 0;
  return [seconds - since[0] - borrow, rest - since[1] + borrow * 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

module.exports = { hrtime, uptime: () => now() / 1000 };
