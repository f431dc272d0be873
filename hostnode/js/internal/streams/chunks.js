'use strict';
// What a readable stream holds. Its length counts bytes, characters or objects.

const MOST_SPENT_SLOTS = 1024;

class Chunks {
  // This is readableBuffer, in which a chunk that has been read leaves a null for a while.
  slots = [];
  #head = 0;
  length = 0;

  constructor(holdsObjects) {
    this.holdsObjects = holdsObjects;
  }

  get first() {
    return this.slots[this.#head];
  }

  list() {
    return this.slots.slice(this.#head);
  }

  #sizeOf(chunk) {
    return this.holdsObjects ? 1 : chunk.length;
  }

  add(chunk, atFront = false) {
    this.length += this.#sizeOf(chunk);
    if (!atFront) this.slots.push(chunk);
    else if (this.#head > 0) this.slots[--this.#head] = chunk;
    else this.slots.unshift(chunk);
  }

  shift() {
    const chunk = this.first;
    this.slots[this.#head++] = null;
    this.length -= this.#sizeOf(chunk);
    if (this.#head === this.slots.length || this.#head > MOST_SPENT_SLOTS) {
      this.slots.splice(0, this.#head);
      this.#head = 0;
    }
    return chunk;
  }

  #cutFirst(size) {
    const chunk = this.first;
    this.slots[this.#head] = chunk.slice(size);
    this.length -= size;
    return chunk.slice(0, size);
  }

  takeAll() {
    const all = this.list();
    this.slots.length = this.#head = this.length = 0;
    return all;
  }

  take(size, isText) {
    if (this.holdsObjects) return this.shift();
    const parts = [];
    for (let left = size; left > 0;) {
      parts.push(this.first.length > left ? this.#cutFirst(left) : this.shift());
      left -= parts.at(-1).length;
    }
    // Bytes that were put back stay bytes, unless they are joined with others or are the last.
    if (isText && (parts.length > 1 || this.length === 0)) return parts.join('');
    return parts.length === 1 ? parts[0] : require('buffer').Buffer.concat(parts);
  }
}

module.exports = Chunks;
