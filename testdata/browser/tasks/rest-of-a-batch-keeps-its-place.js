// Not guaranteed: in Firefox a timer that a batch left over runs in the place of a zero-delay timer set meanwhile.
setTimeout(() => {
  setTimeout(() => {
    console.log('timeout 1');
    setTimeout(() => console.log('nested'), 0);
    scheduler.postTask(() => console.log('postTask'));
  }, 0);
  setTimeout(() => console.log('timeout 2'), 0);
}, 150);
