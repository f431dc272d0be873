// Cache-aside: after an update, no reader may be served the old price.
const assert = require('node:assert');
const { setTimeout: sleep } = require('node:timers/promises');

const table = new Map([['book', 10]]);

async function selectPrice(sku) {
  const price = table.get(sku);
  await sleep(5); // evloop: takes 1ms..50ms
  return price;
}

async function updatePrice(sku, price) {
  await sleep(10); // evloop: takes 2ms..50ms
  table.set(sku, price);
}

const cache = new Map();

async function getPrice(sku) {
  if (cache.has(sku)) return cache.get(sku);
  const price = await selectPrice(sku);
  cache.set(sku, price);
  return price;
}

async function setPrice(sku, price) {
  await updatePrice(sku, price);
  cache.delete(sku);
}

async function main() {
  await Promise.all([getPrice('book'), setPrice('book', 12), getPrice('book')]);
  const price = await getPrice('book');
  assert.strictEqual(price, 12, 'the cache serves the new price');
  console.log(`book costs ${price}`);
}

main();
