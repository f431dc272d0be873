'use strict';
// What the shared libraries ask of a browser.

const tasks = require('internal/tasks');

module.exports = {
  reportError: (error) => require('internal/error-reports').reportException(error),
  setBackgroundTimeout: (callback, delay, label) => void tasks.setTimer(`${label} ${delay} ms`, delay, callback),
  here: tasks.here,
  runListener: ({ type, origin }, body, event) => tasks.listener(`${type} listener`, origin, event, body),
};
