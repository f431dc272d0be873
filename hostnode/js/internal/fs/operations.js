'use strict';
// Where each operation is. A library loads when one of its operations is first called.

const LIBRARIES = {
  'whole-files': ['readFile', 'writeFile', 'appendFile', 'truncate'],
  descriptors: ['open', 'close', 'read', 'write', 'fstat', 'fsync', 'fdatasync', 'ftruncate'],
  entries: ['access', 'stat', 'lstat', 'readlink', 'realpath', 'rename', 'symlink', 'copyFile', 'unlink'],
  folders: ['mkdir', 'mkdtemp', 'readdir', 'rmdir', 'rm'],
};

// By name.
const operations = {};
for (const library of Object.keys(LIBRARIES)) {
  for (const name of LIBRARIES[library]) {
    operations[name] = (...args) => require(`internal/fs/${library}`)[name](...args);
  }
}

module.exports = operations;
