// Busy-waits on each clock end, and the other clocks see the time pass.
const { performance } = require('perf_hooks');
const [uptime, now, start] = [process.uptime(), performance.now(), process.hrtime()];
while (process.hrtime(start)[1] < 5e6);
const big = process.hrtime.bigint();
while (Number(process.hrtime.bigint() - big) < 5e6);
console.log(process.uptime() - uptime >= 0.009, performance.now() - now >= 9);
console.log(Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 500);
for (const since of [1, [1]]) {
  try {
    process.hrtime(since);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
