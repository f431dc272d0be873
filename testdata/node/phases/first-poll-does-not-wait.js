// V8's start-up tasks wake the first poll phase, so an unreferenced immediate runs at once. Node 10 and 20 have none.
const start = Date.now();
setImmediate(() => console.log(Date.now() - start < 200 ? 'at once' : 'after the wait')).unref();
setTimeout(() => console.log('timer'), 300);
