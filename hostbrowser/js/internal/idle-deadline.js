'use strict';
'use audit';
// https://w3c.github.io/requestidlecallback/#the-idledeadline-interface

const { number } = require('engine/made-up');
const { moment, now } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');

const LONGEST_PERIOD = 50;

const deadlines = internalSlots('IdleDeadline');

class IdleDeadline {
  constructor() {
    throw require('host/errors').illegalConstructor();
  }

  timeRemaining() {
    const state = deadlines.of(this);
    if (state.didTimeout) return 0;
    const { start } = state;
    const timeLeft = (state.shown ??= number('clock', state.timeLeft * 1000, 0, LONGEST_PERIOD * 1000) / 1000);
    return Math.max(0, now(start) + timeLeft - now());
  }

  get didTimeout() {
    return deadlines.of(this).didTimeout;
  }
}

defineInterface(IdleDeadline);

function create(timeLeft) {
  const deadline = Object.create(IdleDeadline.prototype);
  deadlines.attach(deadline, { start: moment(), timeLeft, didTimeout: timeLeft === 0 });
  return deadline;
}

module.exports = { IdleDeadline, create };
