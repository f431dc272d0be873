// The monitor measures the time between calls of its own timer, in nanoseconds, and keeps no loop alive.
const { monitorEventLoopDelay } = require('node:perf_hooks');
const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };
const h = monitorEventLoopDelay({ resolution: 20 });
const report = (when) => console.log(when, h.count > 0, h.max > 15e6, h.max > 590e6);
console.log(h.disable(), h.enable(), h.enable());
block(600);
setTimeout(() => {
  report('a block before its first call is missed:');
  block(600);
  report('during a block:');
  setTimeout(() => {
    report('after it:');
    h.reset();
    report('reset:');
  }, 50);
}, 300);
