// Idle time is what the poll phase sleeps, and nothing counts before the loop starts.
const { performance } = require('node:perf_hooks');
console.log(performance.eventLoopUtilization(), performance.nodeTiming.idleTime, performance.nodeTiming.loopStart);
setTimeout(() => {
  const rested = performance.eventLoopUtilization();
  console.log(rested.idle > 300, rested.utilization < 0.5, performance.nodeTiming.idleTime === rested.idle);
  for (const end = Date.now() + 100; Date.now() < end; );
  const busy = performance.eventLoopUtilization(rested);
  console.log(busy.idle, busy.active > 95, busy.utilization);
  console.log(performance.eventLoopUtilization({ idle: 4, active: 3 }, { idle: 1, active: 2 }));
}, 600);
