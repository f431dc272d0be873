'use strict';
'use audit';
// Marks and measures. https://w3c.github.io/user-timing/

const { now } = require('engine/runtime');
const { defineFields, defineInterface } = require('engine/web-interface');
const errors = require('host/errors');
const checks = require('host/user-timing');

const CONSTRUCTION_KEY = Symbol('PerformanceEntry');

let watcher;
const markTimes = new Map();
const buffers = { __proto__: null, mark: [], measure: [] };

class PerformanceEntry {
  #fields;

  constructor(key = undefined, fields = undefined) {
    if (key !== CONSTRUCTION_KEY) throw errors.illegalConstructor();
    const detail = fields.detail ?? null;
    const isCopied = detail && fields.entryType !== 'function';
    this.#fields = {
      ...fields,
      detail: isCopied ? require('engine/structured-clone').structuredClone(detail) : detail,
    };
  }

  static {
    defineFields(this, ['name', 'entryType', 'startTime', 'duration', 'detail'], (entry) => entry.#fields);
  }

  toJSON() {
    return { ...this.#fields };
  }
}

class PerformanceMark extends PerformanceEntry {
  constructor(markName, options = undefined) {
    if (arguments.length === 0) throw errors.missingArgs('name');
    const name = checks.markName(`${markName}`);
    checks.markOptions(options ?? {});
    const startTime = options?.startTime ?? now();
    checks.startTime(startTime);
    markTimes.set(name, checks.timestamp(startTime));
    super(CONSTRUCTION_KEY, { name, entryType: 'mark', startTime, duration: 0, detail: options?.detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceNodeEntry extends PerformanceEntry {}

for (const Class of [PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceNodeEntry]) {
  defineInterface(Class, (entry) => entry.toJSON());
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
function timestampOf(mark) {
  if (typeof mark === 'number') return checks.timestamp(mark);
  const name = `${mark}`;
  return markTimes.get(name) ?? checks.unknownMark(name);
}

function boundsOf(startOrOptions, endMark) {
  if (typeof startOrOptions === 'string') return { start: startOrOptions, end: endMark };
  const { start, end, duration } = startOrOptions ?? {};
  if (start === undefined && end === undefined) return { end: endMark };
  if (endMark !== undefined) throw checks.invalidBounds('endMark must not be specified');
  if (duration === undefined) return { start, end };
  if (start === undefined) return { end, duration };
  if (end === undefined) return { start, end: timestampOf(start) + timestampOf(duration) };
  throw checks.invalidBounds('Must not have options.start, options.end, and options.duration specified');
}

function measure(name, startOrOptions, endMark) {
  checks.measureName(name);
  const { start = 0, end, duration } = boundsOf(startOrOptions, endMark);
  const endTime = end === undefined ? now() : timestampOf(end);
  const startTime = duration === undefined ? timestampOf(start) : endTime - timestampOf(duration);
  const fields = { name, entryType: 'measure', startTime, duration: endTime - startTime };
  return keep(new PerformanceMeasure(CONSTRUCTION_KEY, { ...fields, detail: startOrOptions?.detail }));
}

function keep(entry) {
  buffers[entry.entryType].push(entry);
  watcher?.(entry);
  return entry;
}

// The entry of a call that Node's timerify has measured goes to observers only.
function announceCall({ name, startTime, duration }, args) {
  const fields = { name, entryType: 'function', startTime, duration, detail: args };
  watcher?.(Object.assign(new PerformanceNodeEntry(CONSTRUCTION_KEY, fields), args));
}

function clear(type, name) {
  buffers[type] = name === undefined ? [] : buffers[type].filter((entry) => entry.name !== `${name}`);
}

function clearMarks(name) {
  if (name === undefined) markTimes.clear();
  else markTimes.delete(checks.markName(`${name}`));
  clear('mark', name);
}

// The audit can settle a comparison of two readings, where it could only doubt their difference.
function byStartTime(a, b) {
  if (a.startTime < b.startTime) return -1;
  return a.startTime > b.startTime ? 1 : 0;
}

function entriesOf(type) {
  const entries = type === undefined ? [...buffers.mark, ...buffers.measure] : [...(buffers[type] ?? [])];
  return entries.sort(byStartTime);
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  announceCall,
  byStartTime,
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
  watchEntries: (callback) => (watcher = callback),
};
