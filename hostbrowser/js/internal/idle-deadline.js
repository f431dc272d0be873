'use strict';
'use audit';
// https://w3c.github.io/requestidlecallback/#the-idledeadline-interface

const { moment, now } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');

const deadlines = internalSlots('IdleDeadline');

class IdleDeadline {
  constructor() {
    throw require('host/errors').illegalConstructor();
  }

  timeRemaining() {
    const { start, timeLeft } = deadlines.of(this);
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
