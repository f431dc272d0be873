// Not guaranteed: Firefox ends a batch of timers for a task of the scheduler's.
setTimeout(() => {
  setTimeout(() => console.log('timeout 1'), 0);
  setTimeout(() => console.log('timeout 2'), 0);
  scheduler.postTask(() => console.log('postTask'));
}, 150);
