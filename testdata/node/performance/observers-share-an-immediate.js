// The first entry queues one immediate, which calls every observer with no microtask in between.
const { PerformanceObserver, performance } = require('node:perf_hooks');
const observer = (name) => new PerformanceObserver(function (list, self) {
  console.log(name, list.getEntries().map((entry) => entry.name), list.getEntriesByType('measure').length, this === self);
  queueMicrotask(() => console.log('microtask of', name));
});
performance.mark('early');
observer('both').observe({ entryTypes: ['mark', 'measure', 'unknown'] });
const [gone, emptied] = [observer('gone'), observer('emptied')];
gone.observe({ type: 'mark' });
emptied.observe({ type: 'mark' });
setImmediate(() => console.log('immediate before'));
performance.mark('a');
setImmediate(() => {
  console.log('immediate after');
  performance.mark('next turn');
});
performance.measure('span', 'early', 'a');
observer('buffered').observe({ type: 'mark', buffered: true });
gone.disconnect();
console.log(emptied.takeRecords().length);
for (const options of [{}, { entryTypes: ['mark'] }]) {
  try {
    emptied.observe(options);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
