// An unreferenced immediate does not keep a later poll phase from waiting, but a closing timer handle does in Node 10.
setTimeout(() => {
  const start = Date.now();
  setImmediate(() => console.log(Date.now() - start < 200 ? 'at once' : 'after the wait')).unref();
  setTimeout(() => console.log('timer'), 300);
}, 100);
