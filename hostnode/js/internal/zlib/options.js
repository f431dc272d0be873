'use strict';
// Checks the options of a stream, and turns them into the settings of its codec.

const { refuse } = require('engine/runtime');
const { kMaxLength } = require('buffer');
const quirks = require('internal/quirks/zlib');
const { validateNumber } = require('internal/validate');
const { known } = require('internal/zlib/constants');

const errors = () => require('internal/errors');

// The ways to flush that native/zlib has.
const [NONE, SYNC, FULL, FINISH] = [0, 1, 2, 3];

// By Node's numbers for them. Those that are missing end a block within a byte, or add metadata.
const ZLIB_FLUSHES = { modes: [NONE, undefined, SYNC, FULL, FINISH, undefined], usual: known.Z_FULL_FLUSH };
const BROTLI_FLUSHES = { modes: [NONE, SYNC, FINISH, undefined], usual: known.BROTLI_OPERATION_FLUSH };

const flushMode = ({ modes }, kind) => modes[kind] ?? refuse(`a flush of kind ${kind} in zlib`);

function inRange(value, name, least, most, otherwise) {
  if (value === undefined || Number.isNaN(value)) return otherwise;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw errors().outOfRange(name, 'a finite number', value);
  if (value >= least && value <= most) return value;
  throw errors().outOfRange(name, most === Infinity ? `>= ${least}` : `>= ${least} and <= ${most}`, value);
}

function toLevel(value, name, otherwise) {
  const level = inRange(value, name, -1, 9, otherwise);
  return level === -1 ? 6 : level;
}

const toStrategy = (value, name, otherwise) => inRange(value, name, 0, known.Z_FIXED, otherwise);

function zlibSettings({ format, compresses }, options) {
  const headerDecides = !compresses && format !== 'raw' && (options.windowBits ?? 0) === 0;
  const leastBits = compresses && format === 'gzip' ? 9 : 8;
  return {
    windowBits: headerDecides ? 0 : inRange(options.windowBits, 'options.windowBits', leastBits, 15, 15),
    level: toLevel(options.level, 'options.level', -1),
    givenLevel: options.level ?? -1,
    memLevel: inRange(options.memLevel, 'options.memLevel', 1, 9, 8),
    strategy: toStrategy(options.strategy, 'options.strategy', 0),
    flushes: ZLIB_FLUSHES,
  };
}

function brotliSettings({ compresses }, options) {
  const { BROTLI_PARAM_MODE, BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN, BROTLI_PARAM_SIZE_HINT } = known;
  const modelled = compresses
    ? [BROTLI_PARAM_MODE, BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN, BROTLI_PARAM_SIZE_HINT]
    : [];
  const given = [];
  for (const [key, value] of Object.entries(options.params ?? {})) {
    if (!(key >= 0 && key <= known.BROTLI_PARAM_NDIRECT)) {
      throw errors().coded(RangeError, 'ERR_BROTLI_INVALID_PARAM', `${key} is not a valid Brotli parameter`);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw errors().invalidArgType('options.params[key]', 'number', value);
    }
    if (!modelled.includes(Number(key)) || value < 0) refuse(`this value of brotli's parameter ${key}`);
    given[key] = value >>> 0;
  }
  return {
    level: Math.min(given[BROTLI_PARAM_QUALITY] ?? 11, 11),
    windowBits: Math.min(Math.max(given[BROTLI_PARAM_LGWIN] ?? 22, 10), 24),
    memLevel: 0,
    strategy: 0,
    flushes: BROTLI_FLUSHES,
  };
}

function settingsOf(kind, options) {
  if (options.dictionary !== undefined) refuse('the dictionary option of zlib');
  if (options.rejectGarbageAfterEnd && quirks.canRejectGarbage) refuse('the rejectGarbageAfterEnd option of zlib');
  const settings = (kind.format === 'brotli' ? brotliSettings : zlibSettings)(kind, options);
  const { flushes } = settings;
  const flushOption = (name, otherwise) => {
    const given = inRange(options[name], `options.${name}`, 0, flushes.modes.length - 1);
    return given === undefined ? otherwise : flushMode(flushes, given);
  };
  return {
    ...kind,
    ...settings,
    chunkSize: Math.trunc(inRange(options.chunkSize, 'options.chunkSize', 64, Infinity, known.Z_DEFAULT_CHUNK)),
    flushOfWrite: flushOption('flush', NONE),
    flushOfEnd: flushOption('finishFlush', FINISH),
    maxOutputLength: inRange(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength),
    givesInfo: Boolean(options.info),
  };
}

module.exports = { flushMode, settingsOf, toLevel, toStrategy };
