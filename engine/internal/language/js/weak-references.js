'use strict';

// Nothing is collected during a run. That is made up, once the task that last had a target has ended.

const { oneOf, steers } = require('engine/made-up');
const { tasksRun } = require('engine/runtime');

const { defineProperty } = Object;

const canBeHeldWeakly = (value) =>
  Object(value) === value || (typeof value === 'symbol' && Symbol.keyFor(value) === undefined);

function checkedToken(token) {
  if (canBeHeldWeakly(token)) return token;
  throw new TypeError(`Invalid unregisterToken ('${String(token)}')`);
}

class WeakRef {
  #target;
  #keptIn = tasksRun();

  constructor(target) {
    if (!canBeHeldWeakly(target)) throw new TypeError('WeakRef: invalid target');
    this.#target = target;
  }

  deref() {
    if (this.#keptIn !== tasksRun()) this.#target = oneOf('collection', this.#target, undefined);
    this.#keptIn = tasksRun();
    return this.#target;
  }
}

class FinalizationRegistry {
  #tokens = new WeakSet();

  constructor(cleanUp) {
    if (typeof cleanUp !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  register(target, held, token = undefined) {
    const tokens = this.#tokens;
    if (!canBeHeldWeakly(target)) throw new TypeError('FinalizationRegistry.prototype.register: invalid target');
    if (target === held) {
      throw new TypeError('FinalizationRegistry.prototype.register: target and holdings must not be same');
    }
    steers('collection');
    if (token !== undefined) tokens.add(checkedToken(token));
  }

  unregister(token) {
    return this.#tokens.delete(checkedToken(token));
  }
}

for (const { name, prototype } of [WeakRef, FinalizationRegistry]) {
  defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = { WeakRef, FinalizationRegistry };
