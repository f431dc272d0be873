'use strict';
// monitorEventLoopDelay and createHistogram.

const { clockError, now, refuse } = require('engine/runtime');
const errors = require('internal/errors');
const { Buckets, EMPTY_MIN } = require('internal/perf/buckets');
const quirks = require('internal/quirks/process');
const { validateInteger, validateNumber, validateObject } = require('internal/validate');
const meters = require('native/meters');

const NANOSECONDS = 1e6;

const states = new WeakMap();

function stateOf(histogram, name = 'Histogram') {
  if (!states.has(histogram)) throw errors.invalidThis(name);
  return states.get(histogram);
}

function create(Class, state) {
  const histogram = Object.create(Class.prototype);
  states.set(histogram, { ...state, percentiles: new Map() });
  return histogram;
}

// A monitor's samples are readings of the clock, and so is their number.
function read(histogram) {
  const { buckets, monitor } = stateOf(histogram);
  if (monitor) {
    const error = Math.round(clockError() * NANOSECONDS);
    meters.takeSamples(monitor, (gap, count) => buckets.record(gap + error, count + Math.sign(error)));
  }
  return buckets;
}

function percentilesOf(histogram, convert) {
  const { percentiles } = stateOf(histogram);
  percentiles.clear();
  for (const [share, value] of read(histogram).percentiles()) percentiles.set(share, convert(value));
  return percentiles;
}

class Histogram {
  constructor() {
    throw errors.illegalConstructor();
  }

  static {
    const define = (name, get) => Object.defineProperty(this.prototype, name, { get, configurable: true });
    for (const name of ['count', 'min', 'max', 'mean', 'exceeds', 'stddev']) {
      define(name, function () {
        return read(this)[name];
      });
      if (name === 'mean' || name === 'stddev') continue;
      define(`${name}BigInt`, function () {
        const value = name === 'max' && quirks.monitorsMaxBigIntIsMin && stateOf(this).monitor ? this.min : this[name];
        return value === EMPTY_MIN ? BigInt(value) - 1n : BigInt(value);
      });
    }
  }

  percentile(share) {
    validateNumber(share, 'percentile');
    if (share > 0 && share <= 100) return read(this).percentile(share);
    if (quirks.percentileIsInvalidValue) refuse('a percentile that is out of range');
    throw errors.outOfRange('percentile', '> 0 && <= 100', share);
  }

  percentileBigInt(share) {
    return BigInt(this.percentile(share));
  }

  get percentiles() {
    return percentilesOf(this, Number);
  }

  get percentilesBigInt() {
    return percentilesOf(this, BigInt);
  }

  reset() {
    const state = stateOf(this);
    state.buckets.reset();
    state.previous = undefined;
    if (state.monitor) meters.reset(state.monitor);
  }

  toJSON() {
    if (quirks.histogramHasStatistics) refuse("a histogram's toJSON");
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse('printing a whole histogram');
  }
}

function setEnabled(histogram, enabled) {
  const state = stateOf(histogram, 'ELDHistogram');
  if (state.enabled === enabled) return false;
  state.enabled = enabled;
  (enabled ? meters.enable : meters.disable)(state.monitor);
  return true;
}

class ELDHistogram extends Histogram {
  enable() {
    return setEnabled(this, true);
  }

  disable() {
    return setEnabled(this, false);
  }
}

// Releases differ in what they do with a value beyond the highest.
function record(histogram, value, count) {
  const { buckets } = stateOf(histogram, 'RecordableHistogram');
  if (!(value >= 1 && buckets.holds(value))) refuse("a value outside a histogram's range");
  buckets.record(value, count);
}

class RecordableHistogram extends Histogram {
  record(value) {
    if (typeof value !== 'bigint') validateInteger(value, 'val', 1);
    record(this, Number(value));
  }

  recordDelta() {
    const [state, time] = [stateOf(this, 'RecordableHistogram'), now()];
    if (state.previous !== undefined) record(this, Math.max(1, Math.round((time - state.previous) * NANOSECONDS)));
    state.previous = time;
  }

  add(other) {
    if (!(other instanceof RecordableHistogram)) throw errors.invalidArgType('other', 'RecordableHistogram', other);
    for (const [value, count] of read(other).entries()) record(this, value, count);
  }
}

if (quirks.monitorIsDisposable && Symbol.dispose) {
  ELDHistogram.prototype[Symbol.dispose] = function () {
    this.disable();
  };
}

function defineUnmodelled(Class, methods, getters = []) {
  for (const name of [...methods, ...getters]) {
    const refusal = () => refuse(`a histogram's ${name}`);
    Object.defineProperty(Class.prototype, name, { [getters.includes(name) ? 'get' : 'value']: refusal });
  }
}

if (quirks.histogramHasStatistics) {
  const comparisons = ['ksTest', 'welchTest', 'mannWhitneyTest', 'cohensD', 'cliffsD'];
  const views = ['ccdf', 'cdf', 'countAt', 'export', 'linearBuckets', 'logBuckets', 'percentilesAt', 'qrde'];
  const moments = ['ewmaMean', 'ewmaStddev', 'ewmaErrorRate', 'kurtosis', 'skewness'];
  defineUnmodelled(Histogram, [...comparisons, ...views, 'burnRate', 'meanCI', 'percentileCI'], moments);
  defineUnmodelled(RecordableHistogram, ['recordCorrected', 'subtract']);
}

function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10, samplePerIteration } = options;
  if (samplePerIteration !== undefined) refuse("monitorEventLoopDelay's option samplePerIteration");
  validateInteger(resolution, 'options.resolution', 1);
  const buckets = new Buckets(1000, Infinity, 3);
  return create(ELDHistogram, { buckets, monitor: meters.newMonitor(resolution), enabled: false });
}

function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (typeof lowest === 'bigint' || typeof highest === 'bigint') refuse('a histogram with BigInt bounds');
  validateInteger(lowest, 'options.lowest', 1);
  validateInteger(highest, 'options.highest', 2 * lowest);
  validateInteger(figures, 'options.figures', 1, 5);
  return create(RecordableHistogram, { buckets: new Buckets(lowest, highest, figures) });
}

module.exports = { createHistogram, monitorEventLoopDelay };
