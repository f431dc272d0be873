'use strict';
// The options that both sides of a stream read.

const quirks = require('internal/quirks/streams');

const errors = () => require('internal/errors');

const defaultLimits = { bytes: quirks.byteLimit, objects: 16 };

const getDefaultHighWaterMark = (objectMode) => defaultLimits[objectMode ? 'objects' : 'bytes'];

function setDefaultHighWaterMark(objectMode, value) {
  require('internal/validate').validateInteger(value, 'value', 0);
  defaultLimits[objectMode ? 'objects' : 'bytes'] = value;
}

// The side is 'readable' or 'writable' in a duplex stream, which has options for each, and otherwise undefined.
function sideOptions(options, side) {
  const objectMode = Boolean(options?.objectMode || (side && options?.[`${side}ObjectMode`]));
  const limit =
    options?.highWaterMark ?? (side && options?.[`${side}HighWaterMark`]) ?? getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(limit) || limit < 0) {
    throw errors().invalidArgValue(side ? `options.${side}HighWaterMark` : 'options.highWaterMark', limit);
  }
  const defaultEncoding = options?.defaultEncoding || 'utf8';
  if (quirks.validatesDefaultEncoding && defaultEncoding !== 'utf8') checkEncoding(defaultEncoding);
  return { objectMode, highWaterMark: limit, defaultEncoding };
}

function checkEncoding(encoding) {
  if (!require('buffer').Buffer.isEncoding(encoding)) throw errors().unknownEncoding(encoding);
  return encoding;
}

// An option such as `read` stands for the method `_read`.
function takeMethods(stream, options, names) {
  for (const name of names) {
    if (typeof options?.[name] === 'function') stream[`_${name}`] = options[name];
  }
}

function checkOperatorOptions(options) {
  if (options === null || options === undefined) return {};
  const { validateAbortSignal, validateObject } = require('internal/validate');
  validateObject(options, 'options');
  validateAbortSignal(options.signal ?? undefined, 'options.signal');
  return options;
}

module.exports = {
  checkEncoding,
  checkOperatorOptions,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  sideOptions,
  takeMethods,
};
