'use strict';
// Argument checks that Buffer's functions share.

const quirks = require('internal/quirks/libraries');

const errors = () => require('internal/errors');

function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

// Returns `value`, or `fallback` if there is none.
function position(value, name, fallback, max = quirks.bufferMaxLength) {
  if (value === undefined) return fallback;
  if (Number.isInteger(value) && value >= 0 && value <= max) return value;
  return require('internal/validate').validateInteger(value, name, 0, max);
}

function checkSize(size) {
  if (typeof size !== 'number') throw errors().invalidArgType('size', 'number', size);
  if (size >= 0 && size <= quirks.bufferMaxLength) return;
  const code = quirks.badBufferSizeCode;
  const messages = {
    ERR_INVALID_OPT_VALUE: `The value "${size}" is invalid for option "size"`,
    ERR_INVALID_ARG_VALUE: `The argument 'size' is invalid. Received ${size}`,
  };
  if (code in messages) throw errors().coded(RangeError, code, messages[code]);
  throw errors().outOfRange('size', `>= 0 && <= ${quirks.bufferMaxLength}`, size);
}

function outOfBounds(name) {
  const attempt = `Attempt to ${quirks.terseArgumentErrors ? 'write' : 'access memory'} outside buffer bounds`;
  const message = name ? `"${name}" is outside of buffer bounds` : attempt;
  return errors().coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = { checkBytes, checkSize, outOfBounds, position };
