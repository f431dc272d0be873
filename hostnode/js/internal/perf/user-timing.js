'use strict';
// Marks and measures. https://w3c.github.io/user-timing/

const { now, refuse } = require('engine/runtime');
const { defineInterface } = require('engine/web-interface');
const errors = require('internal/errors');
const { validateNumber, validateObject, validateString } = require('internal/validate');

const CONSTRUCTION_KEY = Symbol('PerformanceEntry');
const MILESTONES = ['nodeStart', 'v8Start', 'environment', 'loopStart', 'loopExit', 'bootstrapComplete'];

const markTimes = new Map();
const buffers = { __proto__: null, mark: [], measure: [] };

class PerformanceEntry {
  #fields;

  constructor(key = undefined, fields = undefined) {
    if (key !== CONSTRUCTION_KEY) throw errors.illegalConstructor();
    const detail = fields.detail ?? null;
    this.#fields = { ...fields, detail: detail && require('engine/structured-clone').structuredClone(detail) };
  }

  static {
    for (const name of ['name', 'entryType', 'startTime', 'duration', 'detail']) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#fields[name];
        },
        configurable: true,
      });
    }
  }

  toJSON() {
    return { ...this.#fields };
  }
}

function checkMarkName(name) {
  if (MILESTONES.includes(name)) throw errors.invalidArgValue('name', name);
  return name;
}

function checkTimestamp(time) {
  if (time < 0) throw errors.coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

class PerformanceMark extends PerformanceEntry {
  constructor(markName, options = undefined) {
    if (arguments.length === 0) throw errors.missingArgs('name');
    const name = checkMarkName(`${markName}`);
    validateObject(options ?? {}, 'options');
    const startTime = options?.startTime ?? now();
    validateNumber(startTime, 'startTime');
    markTimes.set(name, checkTimestamp(startTime));
    super(CONSTRUCTION_KEY, { name, entryType: 'mark', startTime, duration: 0, detail: options?.detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

for (const Class of [PerformanceEntry, PerformanceMark, PerformanceMeasure]) {
  defineInterface(Class, (entry) => entry.toJSON());
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
function timestampOf(mark) {
  if (typeof mark === 'number') return checkTimestamp(mark);
  const name = `${mark}`;
  if (MILESTONES.includes(name)) refuse(`performance.nodeTiming.${name}`);
  if (markTimes.has(name)) return markTimes.get(name);
  const { DOMException } = require('engine/dom-exception');
  throw new DOMException(`The "${name}" performance mark has not been set`, 'SyntaxError');
}

function boundsOf(startOrOptions, endMark) {
  if (typeof startOrOptions === 'string') return { start: startOrOptions, end: endMark };
  const { start, end, duration } = startOrOptions ?? {};
  if (start === undefined && end === undefined) return { end: endMark };
  const invalid = (message) => errors.coded(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  if (endMark !== undefined) throw invalid('endMark must not be specified');
  if (duration === undefined) return { start, end };
  if (start === undefined) return { end, duration };
  if (end === undefined) return { start, end: timestampOf(start) + timestampOf(duration) };
  throw invalid('Must not have options.start, options.end, and options.duration specified');
}

function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const { start = 0, end, duration } = boundsOf(startOrOptions, endMark);
  const endTime = end === undefined ? now() : timestampOf(end);
  const startTime = duration === undefined ? timestampOf(start) : endTime - timestampOf(duration);
  const fields = { name, entryType: 'measure', startTime, duration: endTime - startTime };
  return keep(new PerformanceMeasure(CONSTRUCTION_KEY, { ...fields, detail: startOrOptions?.detail }));
}

function keep(entry) {
  buffers[entry.entryType].push(entry);
  return entry;
}

function clear(type, name) {
  buffers[type] = name === undefined ? [] : buffers[type].filter((entry) => entry.name !== `${name}`);
}

function clearMarks(name) {
  if (name === undefined) markTimes.clear();
  else markTimes.delete(checkMarkName(`${name}`));
  clear('mark', name);
}

function entriesOf(type) {
  const entries = type === undefined ? [...buffers.mark, ...buffers.measure] : [...(buffers[type] ?? [])];
  return entries.sort((a, b) => a.startTime - b.startTime);
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  clearMarks,
  clearMeasures: (name) => clear('measure', name),
  getEntries: () => entriesOf(),
  getEntriesByName(name, type) {
    if (arguments.length === 0) throw errors.missingArgs('name');
    return entriesOf(type).filter((entry) => entry.name === `${name}`);
  },
  getEntriesByType(type) {
    if (arguments.length === 0) throw errors.missingArgs('type');
    return entriesOf(`${type}`);
  },
  mark: (...args) => keep(new PerformanceMark(...args)),
  measure,
};
