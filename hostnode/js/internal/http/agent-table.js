'use strict';
// One of an agent's tables, such as its free sockets, by the name of the origin.
//
// Node has an object of arrays. Here they are sets, so that in a loose run the callbacks of two sockets do not conflict,
// and the object is kept only once the snippet has asked for it.

class Table {
  #sets = new Map();
  #shown = null;

  // Makes sure that a name has its set, so that no later callback has to.
  prepare(name) {
    if (!this.#sets.has(name)) this.#sets.set(name, new Set());
  }

  // The set must not be changed.
  of(name) {
    return this.#sets.get(name);
  }

  add(name, item) {
    this.of(name).add(item);
    if (this.#shown) this.#show(name);
  }

  remove(name, item) {
    this.of(name).delete(item);
    if (this.#shown) this.#show(name);
  }

  #show(name) {
    if (this.of(name).size > 0) this.#shown[name] = [...this.of(name)];
    else delete this.#shown[name];
  }

  get shown() {
    if (!this.#shown) {
      this.#shown = { __proto__: null };
      for (const name of this.#sets.keys()) this.#show(name);
    }
    return this.#shown;
  }

  all() {
    return [...this.#sets.values()].flatMap((set) => [...set]);
  }
}

module.exports = Table;
