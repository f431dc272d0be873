// An import must commit only after every row is inserted.
const assert = require('node:assert');
const { Readable } = require('node:stream');
const { setTimeout: sleep } = require('node:timers/promises');

class Transaction {
  staged = [];
  committed = [];

  async insert(row) {
    await sleep(2); // evloop: takes 1ms..15ms
    this.staged.push(row);
  }

  async commit() {
    await sleep(8); // evloop: takes 4ms..15ms
    this.committed = [...this.staged];
  }
}

function parse(line) {
  const [name, email] = line.split(',');
  return { name, email };
}

function importUsers(lines, transaction) {
  return new Promise((resolve, reject) => {
    lines.on('data', async (line) => {
      await transaction.insert(parse(line));
    });
    lines.on('end', () => transaction.commit().then(resolve, reject));
    lines.on('error', reject);
  });
}

async function main() {
  const csv = ['ann,ann@example.com', 'ben,ben@example.com', 'cy,cy@example.com', 'di,di@example.com'];
  const transaction = new Transaction();
  await importUsers(Readable.from(csv), transaction);
  const names = transaction.committed.map((user) => user.name).sort();
  assert.deepStrictEqual(names, ['ann', 'ben', 'cy', 'di']);
  console.log('imported', names.join(', '));
}

main();
