'use strict';
// The errors of Web IDL's argument checks.

module.exports = {
  coded: (ErrorClass, code, message) => new ErrorClass(message),
  illegalConstructor: () => new TypeError('Illegal constructor'),
  invalidArgType: (name, type) => new TypeError(`${name} is not of type '${type}'.`),
  invalidThis: () => new TypeError('Illegal invocation'),
  missingArgs: (...names) => new TypeError(`${names.length} argument required`),
  outOfRange: (name) => new TypeError(`${name} is out of range.`),
  rejectCallback(name) {
    const { scopeName } = require('native/window');
    throw new TypeError(`Failed to execute '${name}' on '${scopeName}': parameter 1 is not of type 'Function'.`);
  },
};
