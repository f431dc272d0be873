// A delayed task has leeway in Chromium however short its delay is.
setTimeout(() => {
  scheduler.postTask(() => console.log('postTask'), { delay: 5 });
  setTimeout(() => console.log('timeout'), 5);
}, 150);
