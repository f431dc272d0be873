console.log('start');
setTimeout(() => {
  console.log('timer 1');
  Promise.resolve().then(() => console.log('then in timer'));
}, 0);
setTimeout(() => console.log('timer 2'), 2);
setImmediate(() => {
  console.log('immediate');
  process.nextTick(() => console.log('tick in immediate'));
  setImmediate(() => console.log('second immediate'));
});
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('then'));
(async () => {
  await null;
  console.log('resumed');
})();
