'use strict';
// The arithmetic of an HDR histogram, which keeps a fixed number of significant figures of each value.

const EMPTY_MIN = 2 ** 63;

const bitLength = (value) => (value < 1 ? 0 : value.toString(2).length);

class Buckets {
  // Counts by the lowest value of each bucket.
  #counts = new Map();
  #unitBits;
  #precisionBits;
  #limit;
  count = 0;
  exceeds = 0; // A value that would count here is refused.

  constructor(lowest, highest, figures) {
    this.#unitBits = bitLength(lowest) - 1;
    this.#precisionBits = bitLength(2 * 10 ** figures - 1);
    this.#limit = highest;
  }

  #width(value) {
    return 2 ** Math.max(this.#unitBits, bitLength(value) - this.#precisionBits);
  }

  #top(bucket) {
    return bucket + this.#width(bucket) - 1;
  }

  #sorted() {
    return [...this.#counts].sort(([a], [b]) => a - b);
  }

  #average(of) {
    let sum = 0;
    for (const [bucket, count] of this.#sorted()) sum += count * of(bucket + Math.floor(this.#width(bucket) / 2));
    return sum / this.count;
  }

  holds(value) {
    return value <= this.#limit;
  }

  record(value, count = 1) {
    const bucket = value - (value % this.#width(value));
    this.#counts.set(bucket, (this.#counts.get(bucket) ?? 0) + count);
    this.count += count;
  }

  entries() {
    return this.#sorted();
  }

  reset() {
    this.#counts.clear();
    this.count = 0;
  }

  get min() {
    return this.count === 0 ? EMPTY_MIN : this.#sorted()[0][0];
  }

  get max() {
    return this.count === 0 ? 0 : this.#top(this.#sorted().pop()[0]);
  }

  get mean() {
    return this.#average((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#average((value) => (value - mean) * (value - mean)));
  }

  percentile(share) {
    let left = Math.max(1, Math.floor((share / 100) * this.count + 0.5));
    for (const [bucket, count] of this.#sorted()) {
      if ((left -= count) <= 0) return this.#top(bucket);
    }
    return this.#top(0);
  }

  // Each share halves the distance to 100, until the last bucket is reached.
  percentiles() {
    const found = [];
    let [share, seen, last] = [0, 0, 0];
    for (const [bucket, count] of this.#sorted()) {
      [seen, last] = [seen + count, bucket];
      while (share <= (100 * seen) / this.count) {
        found.push([share, bucket]);
        share += (100 - share) / 2;
        if (seen === this.count) break;
      }
    }
    return [...found, [100, last]];
  }
}

module.exports = { Buckets, EMPTY_MIN };
