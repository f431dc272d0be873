'use strict';
// What becomes of an exception or a rejection that nothing handled.

const { inspect, kindOf } = require('engine/inspect');
const { locate, reporting } = require('engine/runtime');
const { reportUncaught, step } = require('native/loop');
const profile = require('native/profile');
const { urlOf } = require('native/site');
const { isListenedFor, isWorker, scopeName } = require('native/window');

const isError = (value) => kindOf(value) === 'Error';

function textOf(value) {
  try {
    return isError(value) ? Error.prototype.toString.call(value) : String(value);
  } catch {
    return 'exception';
  }
}

// The inspector puts brackets around an error that has no stack frames.
const shown = (value) =>
  reporting(() => (isError(value) ? inspect(value).replace(/^\[(.*)\]$/s, '$1') : inspect(value)));

// An error event's message.
const MESSAGES = {
  chromium: (thrown) => `Uncaught ${textOf(thrown)}`,
  firefox: (thrown) =>
    isError(thrown) ? `${thrown.name}: ${thrown.message}` : `uncaught exception: ${textOf(thrown)}`,
};

const report = (text, place) => reportUncaught(text, place?.[0] ?? '', place?.[1] ?? 0);

// Returns false if a listener cancelled the event.
function fire(interfaceName, type, options) {
  if (!isListenedFor(type)) return true;
  const windowEvents = require('window/events');
  return windowEvents.fireAtWindow(new windowEvents[interfaceName](type, options));
}

// https://html.spec.whatwg.org/multipage/webappapis.html#extract-error
function errorInformation(error, place) {
  const [file, lineno, colno] = place ?? [];
  const guessed = reporting(() => require('internal/error-places').guessedFields(error, place));
  const message = reporting(() => MESSAGES[profile.name](error));
  return { message, filename: file && urlOf(file), lineno, colno, error, guessed, place };
}

// While the error listeners run, this holds the reports of what they throw that have to wait.
let postponed;

// A page's error goes to the console, and a worker's to its parent. `show` returns the console's text.
function passOn({ message, filename, lineno, colno, guessed, place, isOfWorker }, show) {
  if (!isWorker && isOfWorker) return step(() => report(`Uncaught ${show()}`, place));
  if (!isWorker) return report(`Uncaught ${show()}`, place);
  const information = { message, filename, lineno, colno, guessed, place, shown: show() };
  const parcel = require('engine/serialization').pack(information);
  require('native/workers').tellParent('error', parcel);
}

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
function reportInformation(information, show) {
  if (postponed !== undefined) {
    if (profile.name === 'chromium') postponed.push(() => passOn(information, show));
    else passOn(information, show);
    return;
  }
  const later = (postponed = []);
  const isUnhandled = fire('ErrorEvent', 'error', { cancelable: true, ...information });
  postponed = undefined;
  if (isUnhandled) passOn(information, show);
  for (const each of later) each();
}

// `place` is [file, line, column], for an error that has none of its own.
function reportException(error, place = locate(error)) {
  const isSeen = isWorker || isListenedFor('error');
  reportInformation(isSeen ? errorInformation(error, place) : { place }, () => shown(error));
}

function reportError(error) {
  if (arguments.length === 0) throw require('internal/task-errors').noArgument([scopeName, 'reportError']);
  reportException(error);
}

function reportUnhandledRejection(promise, reason) {
  if (fire('PromiseRejectionEvent', 'unhandledrejection', { cancelable: true, promise, reason })) {
    report(`Uncaught (in promise) ${shown(reason)}`, locate(reason));
  }
}

const reportHandledRejection = (promise, reason) =>
  fire('PromiseRejectionEvent', 'rejectionhandled', { promise, reason });

module.exports = { reportError, reportException, reportHandledRejection, reportInformation, reportUnhandledRejection };
