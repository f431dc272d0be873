'use strict';
// What Node makes of a rejection that nothing handles.

const ORIGIN =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';
const DEPRECATION =
  'Unhandled promise rejections are deprecated. In the future, promise rejections that are not handled will ' +
  'terminate the Node.js process with a non-zero exit code.';

const isErrorLike = (value) =>
  typeof value === 'object' && value !== null && Object.prototype.hasOwnProperty.call(value, 'stack');

// V8 describes the reason without running any of its code.
function describe(reason) {
  if (typeof reason !== 'object' || reason === null) return String(reason);
  if (Array.isArray(reason)) return '[object Array]';
  const name = reason.constructor?.name;
  return name ? `#<${name}>` : '[object Object]';
}

class UnhandledPromiseRejection extends Error {
  code = 'ERR_UNHANDLED_REJECTION';
  name = 'UnhandledPromiseRejection';
}

function toError(reason) {
  if (isErrorLike(reason)) return reason;
  return new UnhandledPromiseRejection(`${ORIGIN} The promise rejected with the reason "${describe(reason)}".`);
}

function warn(reason, id) {
  const { emitWarning, warnOfDeprecation } = require('internal/scheduling');
  const type = 'UnhandledPromiseRejectionWarning';
  emitWarning(reason instanceof Error ? String(reason.stack) : describe(reason), type);
  emitWarning(`Unhandled promise rejection. ${ORIGIN} (rejection id: ${id})`, type);
  warnOfDeprecation('DEP0018', DEPRECATION);
}

module.exports = { toError, warn };
