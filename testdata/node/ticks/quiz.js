async function load() {
  console.log('load');
  await null;
  console.log('loaded');
  return Promise.resolve('saved');
}

setTimeout(() => console.log('timeout'), 0);
load().then(console.log);
Promise.resolve().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
console.log('end');
