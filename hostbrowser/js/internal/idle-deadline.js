'use strict';
// https://w3c.github.io/requestidlecallback/#the-idledeadline-interface

const { now } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');

const deadlines = internalSlots('IdleDeadline');

class IdleDeadline {
  constructor() {
    throw require('host/errors').illegalConstructor();
  }

  timeRemaining() {
    return Math.max(0, deadlines.of(this).end - now());
  }

  get didTimeout() {
    return deadlines.of(this).didTimeout;
  }
}

defineInterface(IdleDeadline);

function create(timeLeft) {
  const deadline = Object.create(IdleDeadline.prototype);
  deadlines.attach(deadline, { end: now() + timeLeft, didTimeout: timeLeft === 0 });
  return deadline;
}

module.exports = { IdleDeadline, create };
