'use strict';
// What becomes of an exception or a rejection that nothing handled.

const { trustedEvent } = require('engine/event');
const { inspect } = require('engine/inspect');
const { report } = require('native/loop');
const { dispatchEvent } = require('window');

let isReporting = false;

const fire = (type, fields) => dispatchEvent(Object.assign(trustedEvent(type, { cancelable: true }), fields));

function reportException(error) {
  let isUnhandled = true;
  if (!isReporting) {
    isReporting = true;
    isUnhandled = fire('error', { error });
    isReporting = false;
  }
  if (isUnhandled) report(`Uncaught ${inspect(error)}`);
}

function reportUnhandledRejection(promise, reason) {
  if (fire('unhandledrejection', { promise, reason })) report(`Uncaught (in promise) ${inspect(reason)}`);
}

const reportHandledRejection = (promise, reason) => fire('rejectionhandled', { promise, reason });

module.exports = { reportException, reportHandledRejection, reportUnhandledRejection };
