console.log('start');
setTimeout(() => {
  console.log('timer 1');
  Promise.resolve().then(() => console.log('then in timer'));
}, 0);
setTimeout(() => console.log('timer 2'), 2);
requestAnimationFrame(() => {
  console.log('frame');
  queueMicrotask(() => console.log('microtask in frame'));
});
queueMicrotask(() => console.log('microtask'));
Promise.resolve().then(() => console.log('then'));
(async () => {
  await null;
  console.log('resumed');
  await null;
  console.log('resumed again');
})();
