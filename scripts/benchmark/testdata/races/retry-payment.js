// A payment that times out is tried again, and the customer must be charged once.
const assert = require('node:assert');

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const gateway = {
  charges: [],
  async charge(request) {
    await sleep(10); // evloop: takes 5ms..80ms
    const charge = { ...request, id: `ch_${this.charges.length + 1}` };
    this.charges.push(charge);
    return charge;
  },
};

function withTimeout(promise, ms) {
  let timer;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error('timed out')), ms);
  });
  return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
}

async function retry(action, attempts) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action(attempt);
    } catch (error) {
      if (attempt === attempts) throw error;
      await sleep(5 * 2 ** attempt);
    }
  }
}

async function checkout(order) {
  const request = { amount: order.total };
  return retry((attempt) => withTimeout(gateway.charge(request), 40 * attempt), 3);
}

process.on('exit', () => {
  assert.strictEqual(gateway.charges.length, 1, 'the customer is charged once');
});

checkout({ id: 7, total: 4200 }).then((charge) => console.log(`paid ${charge.amount}`));
