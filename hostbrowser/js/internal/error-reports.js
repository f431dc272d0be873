'use strict';
// What becomes of an exception or a rejection that nothing handled.

const { inspect, kindOf } = require('engine/inspect');
const { locate } = require('engine/runtime');
const { report } = require('native/loop');
const profile = require('native/profile');
const { isListenedFor, urlOf } = require('native/window');

const isError = (value) => kindOf(value) === 'Error';

function textOf(value) {
  try {
    return isError(value) ? Error.prototype.toString.call(value) : String(value);
  } catch {
    return 'exception';
  }
}

// The inspector puts brackets around an error that has no stack frames.
const shown = (value) => (isError(value) ? inspect(value).replace(/^\[(.*)\]$/s, '$1') : inspect(value));

// An error event's message.
const MESSAGES = {
  chromium: (thrown) => `Uncaught ${textOf(thrown)}`,
  firefox: (thrown) =>
    isError(thrown) ? `${thrown.name}: ${thrown.message}` : `uncaught exception: ${textOf(thrown)}`,
};

// Returns false if a listener cancelled the event.
function fire(interfaceName, type, options) {
  if (!isListenedFor(type)) return true;
  const windowEvents = require('window/events');
  return windowEvents.fireAtWindow(new windowEvents[interfaceName](type, options));
}

// https://html.spec.whatwg.org/multipage/webappapis.html#extract-error
function errorInformation(error) {
  const [file, lineno, colno] = locate(error) ?? [];
  return { message: MESSAGES[profile.name](error), filename: file && urlOf(file), lineno, colno, error };
}

let isReporting = false;

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
function reportException(error) {
  if (!isReporting && isListenedFor('error')) {
    isReporting = true;
    const isUnhandled = fire('ErrorEvent', 'error', { cancelable: true, ...errorInformation(error) });
    isReporting = false;
    if (!isUnhandled) return;
  }
  report(`Uncaught ${shown(error)}`);
}

function reportError(error) {
  if (arguments.length === 0) throw require('internal/task-errors').noArgument(['Window', 'reportError']);
  reportException(error);
}

function reportUnhandledRejection(promise, reason) {
  if (fire('PromiseRejectionEvent', 'unhandledrejection', { cancelable: true, promise, reason })) {
    report(`Uncaught (in promise) ${shown(reason)}`);
  }
}

const reportHandledRejection = (promise, reason) =>
  fire('PromiseRejectionEvent', 'rejectionhandled', { promise, reason });

module.exports = { reportError, reportException, reportHandledRejection, reportUnhandledRejection };
