'use strict';

// Nothing is collected during a run, which the standard allows: a target stays alive and no clean-up is called.

const { defineProperty } = Object;

const canBeHeldWeakly = (value) =>
  Object(value) === value || (typeof value === 'symbol' && Symbol.keyFor(value) === undefined);

class WeakRef {
  #target;

  constructor(target) {
    if (!canBeHeldWeakly(target)) throw new TypeError('WeakRef: invalid target');
    this.#target = target;
  }

  deref() {
    return this.#target;
  }
}

class FinalizationRegistry {
  #tokens = new WeakSet();

  constructor(cleanUp) {
    if (typeof cleanUp !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  register(target, held, token = undefined) {
    if (!canBeHeldWeakly(target)) throw new TypeError('FinalizationRegistry.prototype.register: invalid target');
    if (target === held) {
      throw new TypeError('FinalizationRegistry.prototype.register: target and holdings must not be same');
    }
    if (token !== undefined) this.#tokens.add(token);
  }

  unregister(token) {
    return this.#tokens.delete(token);
  }
}

for (const { name, prototype } of [WeakRef, FinalizationRegistry]) {
  defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = { WeakRef, FinalizationRegistry };
