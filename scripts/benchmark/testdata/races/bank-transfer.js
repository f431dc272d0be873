// evloop: --vary=4x
// Transfers between accounts must neither make nor lose money.
const assert = require('node:assert');
const { setTimeout: sleep } = require('node:timers/promises');

const balances = { alice: 100, bob: 100, carol: 100 };

const accounts = {
  async read(name) {
    await sleep(2);
    return balances[name];
  },
  async write(name, balance) {
    await sleep(3);
    balances[name] = balance;
  },
};

async function move(from, to, amount) {
  const available = await accounts.read(from);
  if (available < amount) throw new Error('insufficient funds');
  await accounts.write(from, available - amount);
  await accounts.write(to, (await accounts.read(to)) + amount);
}

async function transfer(from, to, amount, after) {
  await sleep(after);
  await move(from, to, amount);
}

async function main() {
  await Promise.all([transfer('alice', 'bob', 30, 1), transfer('bob', 'carol', 20, 20), transfer('carol', 'alice', 5, 40)]);
  const total = Object.values(balances).reduce((sum, balance) => sum + balance);
  assert.strictEqual(total, 300);
  console.log(balances);
}

main();
