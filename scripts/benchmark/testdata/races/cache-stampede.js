// A read-through cache must load each key once, however many callers want it.
const assert = require('node:assert');

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const db = {
  queries: 0,
  async findUser(id) {
    this.queries++;
    await sleep(5 + Math.random() * 20);
    return { id, name: `user-${id}` };
  },
};

class Cache {
  #entries = new Map();

  constructor(load) {
    this.load = load;
  }

  async get(key) {
    if (this.#entries.has(key)) return this.#entries.get(key);
    const value = await this.load(key);
    this.#entries.set(key, value);
    return value;
  }
}

const users = new Cache((id) => db.findUser(id));

async function handleRequest(userId, arrivesAfter) {
  await sleep(arrivesAfter);
  const user = await users.get(userId);
  return `Hello, ${user.name}`;
}

async function main() {
  const pages = await Promise.all([handleRequest(1, 0), handleRequest(2, 5), handleRequest(1, 22), handleRequest(2, 40)]);
  assert.strictEqual(db.queries, 2, 'each user is loaded once');
  console.log(pages.join('\n'));
}

main();
