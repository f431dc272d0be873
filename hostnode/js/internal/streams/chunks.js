'use strict';
// What a readable stream holds. Its length counts bytes, characters or objects.

class Chunks {
  #items = [];
  #head = 0;
  length = 0;

  constructor(holdsObjects) {
    this.holdsObjects = holdsObjects;
  }

  get first() {
    return this.#items[this.#head];
  }

  list() {
    return this.#items.slice(this.#head);
  }

  #sizeOf(chunk) {
    return this.holdsObjects ? 1 : chunk.length;
  }

  add(chunk, atFront = false) {
    this.length += this.#sizeOf(chunk);
    if (!atFront) this.#items.push(chunk);
    else if (this.#head > 0) this.#items[--this.#head] = chunk;
    else this.#items.unshift(chunk);
  }

  shift() {
    const chunk = this.first;
    this.#items[this.#head++] = undefined;
    this.length -= this.#sizeOf(chunk);
    if (this.#head * 2 >= this.#items.length) [this.#items, this.#head] = [this.list(), 0];
    return chunk;
  }

  takeAll() {
    const all = this.list();
    [this.#items, this.#head, this.length] = [[], 0, 0];
    return all;
  }

  take(size, isText) {
    if (this.holdsObjects) return this.shift();
    const parts = [];
    for (let left = size; left > 0;) {
      const chunk = this.shift();
      if (chunk.length > left) this.add(chunk.slice(left), true);
      parts.push(chunk.length > left ? chunk.slice(0, left) : chunk);
      left -= chunk.length;
    }
    if (isText) return parts.join('');
    return parts.length === 1 ? parts[0] : require('buffer').Buffer.concat(parts);
  }
}

module.exports = Chunks;
