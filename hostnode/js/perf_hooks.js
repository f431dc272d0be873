'use strict';
// performance, on the virtual clock.

const runtime = require('engine/runtime');
const quirks = require('internal/quirks/process');
const { conform } = require('native/surface');

const timing = () => require('engine/user-timing');
const histograms = () => require('internal/perf/histogram');
const utilization = () => require('internal/perf/utilization');
const eventLoopUtilization = (earlier, earliest) => utilization().eventLoopUtilization(earlier, earliest);
const timerify = (fn, options) => require('internal/perf/timerify')(fn, options);

class Performance {
  constructor() {
    throw require('internal/errors').illegalConstructor();
  }

  now() {
    return runtime.now();
  }

  get timeOrigin() {
    return runtime.timeOrigin();
  }

  get [Symbol.toStringTag]() {
    return 'Performance';
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    runtime.refuse('printing the whole performance object');
  }
}

const USER_TIMING = 'mark measure clearMarks clearMeasures getEntries getEntriesByName getEntriesByType';
if (quirks.hasUserTiming) {
  for (const name of USER_TIMING.split(' ')) Performance.prototype[name] = (...args) => timing()[name](...args);
  Object.assign(Performance.prototype, { eventLoopUtilization, timerify });
  Object.defineProperty(Performance.prototype, 'nodeTiming', {
    get: () => utilization().nodeTiming,
    configurable: true,
  });
}
conform(Performance.prototype, 'performance');

module.exports = {
  Performance,
  get PerformanceEntry() {
    return timing().PerformanceEntry;
  },
  get PerformanceMark() {
    return timing().PerformanceMark;
  },
  get PerformanceMeasure() {
    return timing().PerformanceMeasure;
  },
  createHistogram: (options) => histograms().createHistogram(options),
  eventLoopUtilization,
  monitorEventLoopDelay: (options) => histograms().monitorEventLoopDelay(options),
  performance: Object.create(Performance.prototype),
  timerify,
};

for (const name of quirks.hasUserTiming ? ['PerformanceObserver', 'PerformanceObserverEntryList'] : []) {
  const get = () => require('internal/perf/observer')[name];
  Object.defineProperty(module.exports, name, { get, enumerable: true, configurable: true });
}
