'use strict';
// Checks a value for process.exitCode, and returns what the property then holds.

const quirks = require('internal/quirks/process');
const { validateInteger } = require('internal/validate');

module.exports = (code) => {
  if (!quirks.validatesExitCode) return code;
  if (code === undefined || code === null) return quirks.exitCodeBecomesNumber ? undefined : code;
  const isNumeric = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
  const number = isNumeric ? Number(code) : code;
  validateInteger(number, 'code');
  return quirks.exitCodeBecomesNumber ? number | 0 : code;
};
