'use strict';
// Argument checks. The errors load only when a check fails.

const errors = () => require('internal/errors');

function typeCheck(type, expected = type) {
  return (value, name) => {
    if (typeof value !== type) throw errors().invalidArgType(name, expected, value);
  };
}

const validateBoolean = typeCheck('boolean');
const validateFunction = typeCheck('function', 'Function');
const validateString = typeCheck('string');
const validateNumberType = typeCheck('number');

function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw errors().invalidArgType(name, 'Object', value);
  }
}

function validateNumber(value, name, min, max) {
  validateNumberType(value, name);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw errors().outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  validateNumberType(value, name);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

// As in Node, an absent signal passes, and so does any object that looks like one.
function validateAbortSignal(signal, name) {
  if (signal !== undefined && (signal === null || typeof signal !== 'object' || !('aborted' in signal))) {
    throw errors().invalidArgType(name, 'AbortSignal', signal);
  }
}

module.exports = {
  validateAbortSignal,
  validateBoolean,
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
};
