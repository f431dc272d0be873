'use strict';
// Turns the failure of a system call into Node's error.

const { AbortError, coded, hide } = require('internal/errors');
const quirks = require('internal/quirks/io');

function systemError({ errno, code, description, syscall, path, dest }, call) {
  const paths = Object.entries({ path, dest }).filter(
    ([, value]) => value || (value === '' && !(call.form === 'sync' && quirks.syncErrorsOmitEmptyPath)),
  );
  const subject = paths.map(([, value]) => ` '${value}'`).join(' ->');
  const error = new Error(`${code}: ${description}, ${syscall}${subject}`);
  const syscallFirst = call.form === 'sync' && (quirks.syncErrorsPutSyscallFirst || syscall === 'write');
  Object.assign(error, syscallFirst ? { errno, syscall, code } : { errno, code, syscall }, Object.fromEntries(paths));

  // An error from the pool is made with no JavaScript on the stack, and so prints in brackets.
  const isRethrown =
    call.form === 'promise' && quirks.rejectionsHaveFrames && !['oneRequest', 'removeTree'].includes(call.route);
  if (call.form !== 'sync') {
    const frames = isRethrown ? `\n    at async ${syscall} (node:internal/fs/promises)` : '';
    hide(error, 'stack', `Error: ${error.message}${frames}`);
  }
  return error;
}

class SystemError extends Error {}

function isADirectory(path) {
  const info = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm', errno: 21 };
  const message = `Path is a directory: rm returned EISDIR (is a directory) ${path}`;
  hide(SystemError.prototype, 'name', 'SystemError');
  const error = coded(SystemError, 'ERR_FS_EISDIR', message);
  return Object.assign(error, { info, errno: info.errno, syscall: info.syscall, path });
}

const aborted = (signal) => new AbortError(undefined, { cause: signal.reason });

module.exports = { aborted, isADirectory, systemError };
