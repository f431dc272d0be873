'use strict';
// The standard streams are pipes, so there is no terminal.

exports.isatty = function isatty() {
  return false;
};
