const { PerformanceObserver, createHistogram, performance } = require('perf_hooks');

new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) console.log(entry.entryType, entry.name, entry.detail, entry[0]);
}).observe({ entryTypes: ['function'] });

const histogram = createHistogram();
const add = performance.timerify(function add(a, b) {
  return a + b;
}, { histogram });
const load = performance.timerify(async function load() {});
const Point = performance.timerify(class Point {});

console.log(add(1, 2), add.name, add.length, histogram.count, new Point(3));
load(() => {}).then(() => console.log('loaded'));
(async () => {
  for (let i = 0; i < 5; i++) console.log(await i);
})();
setImmediate(() => console.log('immediate', performance.getEntries().length));
