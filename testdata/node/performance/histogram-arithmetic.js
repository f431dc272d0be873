// A histogram keeps three significant figures of each value.
const { createHistogram, monitorEventLoopDelay } = require('node:perf_hooks');
function show(h) {
  console.log(h.count, h.min, h.max, h.mean, h.stddev, h.exceeds, h.minBigInt, h.maxBigInt);
  console.log(h.percentile(50), h.percentile(99.9), [...h.percentiles].join(' '));
}
show(monitorEventLoopDelay());
for (const options of [undefined, { lowest: 1000, figures: 2 }]) {
  const h = createHistogram(options);
  show(h);
  for (let i = 1, value = 1500; i <= 40; i++, value = ((value * 7919) % 99999989) + 1000) h.record(value);
  show(h);
  const sum = createHistogram(options);
  sum.record(123456789n);
  show(sum);
  sum.add(h);
  show(sum);
  h.reset();
  show(h);
}
for (const bad of [() => createHistogram().record(0), () => monitorEventLoopDelay({ resolution: 'x' })]) {
  try {
    bad();
  } catch (error) {
    console.log(error.code);
  }
}
