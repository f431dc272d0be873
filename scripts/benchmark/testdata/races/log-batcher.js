// A logger sends its entries in batches, and must deliver each exactly once.
const assert = require('node:assert');

const received = [];

function upload(entries) {
  const body = JSON.stringify(entries);
  return new Promise((resolve) => {
    setTimeout(() => {
      received.push(...JSON.parse(body));
      resolve();
    }, 1 + Math.random() * 8);
  });
}

class Batcher {
  buffer = [];
  flushing = Promise.resolve();

  constructor(every) {
    this.timer = setInterval(() => this.flush(), every);
  }

  log(entry) {
    this.buffer.push(entry);
  }

  flush() {
    this.flushing = this.flushing.then(async () => {
      if (this.buffer.length === 0) return;
      await upload(this.buffer);
      this.buffer = [];
    });
    return this.flushing;
  }

  async close() {
    clearInterval(this.timer);
    await this.flush();
  }
}

async function main() {
  const logger = new Batcher(20);
  const events = ['start', 'login', 'search', 'logout'];
  for (const event of events) {
    logger.log(event);
    await new Promise((resolve) => setTimeout(resolve, 13));
  }
  await logger.close();
  assert.deepStrictEqual(received, events);
  console.log(`delivered ${received.length} entries`);
}

main();
