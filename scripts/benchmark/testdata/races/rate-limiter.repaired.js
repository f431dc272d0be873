// A limiter that keeps its counts in a remote store must let only two requests through.
const assert = require('node:assert');

const roundTrip = () => new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 5));

class Store {
  data = new Map();

  async get(key) {
    await roundTrip();
    return this.data.get(key);
  }

  async set(key, value) {
    await roundTrip();
    this.data.set(key, value);
  }

  async incr(key) {
    await roundTrip();
    const value = (this.data.get(key) ?? 0) + 1;
    this.data.set(key, value);
    return value;
  }
}

function rateLimit(store, limit) {
  return async (request) => {
    const key = `hits:${request.ip}`;
    const hits = await store.incr(key);
    return hits > limit ? 429 : 200;
  };
}

async function main() {
  const handle = rateLimit(new Store(), 2);
  const send = (after) => new Promise((resolve) => setTimeout(() => resolve(handle({ ip: '10.0.0.1' })), after));
  const statuses = await Promise.all([0, 8, 16, 24].map(send));
  const allowed = statuses.filter((status) => status === 200).length;
  assert.strictEqual(allowed, 2);
  console.log(`${allowed} allowed, ${statuses.length - allowed} refused`);
}

main();
