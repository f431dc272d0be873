'use strict';
// process.emitWarning, and the listener that prints warnings.

const quirks = require('internal/quirks/process');
const { labelled, nextTick } = require('internal/scheduling');
const { validateString } = require('internal/validate');
const { process, report } = require('native/process');

let hasHinted = false;

const isDeprecation = (warning) => warning.name === 'DeprecationWarning';
const unlessFunction = (value) => (typeof value === 'function' ? undefined : value);

// A function among the arguments only says where the stack trace starts.
function readOptions(type, code) {
  if (typeof type === 'function') return {};
  if (type === null || typeof type !== 'object' || Array.isArray(type)) return { type, code: unlessFunction(code) };
  return { type: type.type || 'Warning', code: unlessFunction(type.code), detail: type.detail };
}

function toError(warning, { type, code, detail }) {
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  if (warning instanceof Error) return warning;
  if (typeof warning !== 'string' && !(warning === undefined && quirks.warningMayBeUndefined)) {
    throw require('internal/errors').invalidArgType('warning', ['Error', 'string'], warning);
  }
  const error = new Error(warning);
  error.name = type || 'Warning';
  error.stack = String(error.stack).replace(/^Error/, () => error.name);
  if (code !== undefined) error.code = code;
  if (typeof detail === 'string') error.detail = detail;
  return error;
}

function emitWarning(message, type, code) {
  const warning = toError(message, readOptions(type, code));
  if (isDeprecation(warning) && process.noDeprecation) return;
  const isFatal = isDeprecation(warning) && process.throwDeprecation;
  if (isFatal && !quirks.deprecationThrowsInTick) throw warning;
  const deliver = () => {
    if (isFatal) throw warning;
    process.emit('warning', warning);
  };
  labelled("emit 'warning'", () => nextTick(deliver));
}

function print(warning) {
  if (!(warning instanceof Error) || (isDeprecation(warning) && process.noDeprecation)) return;
  const isTraced = process.traceProcessWarnings || (isDeprecation(warning) && process.traceDeprecation);
  const code = warning.code ? `[${warning.code}] ` : '';
  const lines = [`(node:${process.pid}) ${code}${isTraced ? warning.stack : warning}`];
  if (typeof warning.detail === 'string') lines.push(warning.detail);
  if (quirks.warningHintsAtTracing && !isTraced && !hasHinted) {
    hasHinted = true;
    const flag = isDeprecation(warning) ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`node ${flag} ...\` to show where the warning was created)`);
  }
  report(`${lines.join('\n')}\n`);
}

module.exports = { emitWarning, print };
