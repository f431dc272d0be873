'use strict';

const operations = require('internal/fs/operations');
const { runPromised } = require('internal/fs/promised');

const handles = () => require('internal/fs/file-handle');

const BY_PATH = [
  ...['access', 'copyFile', 'rename', 'truncate', 'rm', 'rmdir', 'mkdir', 'readdir', 'readlink', 'symlink'],
  ...['lstat', 'stat', 'unlink', 'realpath', 'mkdtemp'],
];
const BY_PATH_OR_HANDLE = ['writeFile', 'appendFile', 'readFile'];

function define(name, run) {
  exports[name] = Object.defineProperty(run, 'name', { value: name });
}

for (const name of BY_PATH) define(name, (...args) => runPromised(name, operations[name], args));

for (const name of BY_PATH_OR_HANDLE) {
  define(name, (file, ...args) => {
    if (typeof file === 'object' && handles().isFileHandle(file)) return file[name](...args);
    if (name !== 'readFile' && require('internal/fs/whole-files').isLazy(args[0])) {
      return require('internal/fs/write-iterable')(name, file, ...args);
    }
    return runPromised(name, operations[name], [file, ...args], { isAdopted: name === 'appendFile' });
  });
}

function openHandle(call, ...args) {
  const { FileHandle } = handles();
  call.conversions.push((fd) => new FileHandle(fd));
  return operations.open(call, ...args);
}

define('open', (...args) => runPromised('open', openHandle, args));

exports.constants = require('internal/fs/constants');
