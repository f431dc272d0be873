export type A = number;
console.log(this);
Promise.resolve().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
