// A pool must never open more connections than its limit.
const assert = require('node:assert');

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let opened = 0;

async function connect() {
  opened++;
  await wait(2 + Math.random() * 10);
  return {
    async query(sql) {
      await wait(10 + Math.random() * 15);
      return `rows of ${sql}`;
    },
  };
}

class Pool {
  constructor(max) {
    this.max = max;
    this.size = 0;
    this.idle = [];
    this.waiters = [];
  }

  async acquire() {
    if (this.idle.length > 0) return this.idle.pop();
    if (this.size < this.max) {
      this.size++;
      try {
        return await connect();
      } catch (error) {
        this.size--;
        throw error;
      }
    }
    return new Promise((resolve) => this.waiters.push(resolve));
  }

  release(connection) {
    const waiter = this.waiters.shift();
    if (waiter) waiter(connection);
    else this.idle.push(connection);
  }

  async query(sql) {
    const connection = await this.acquire();
    try {
      return await connection.query(sql);
    } finally {
      this.release(connection);
    }
  }
}

async function main() {
  const pool = new Pool(2);
  const tables = ['users', 'orders', 'items', 'reviews'];
  const results = await Promise.all(tables.map((table, i) => wait(i * 10).then(() => pool.query(table))));
  assert.ok(opened <= 2, `opened ${opened} connections`);
  console.log(results);
}

main();
