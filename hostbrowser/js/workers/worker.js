'use strict';
// Worker. https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface

const { Event, EventTarget, defineEventHandler, dispatchTrusted } = require('engine/event-target');
const { parse } = require('engine/url/parse');
const { defineInterface, internalSlots } = require('engine/web-interface');
const { deliver, payloadOf, receivedValue } = require('messaging/transfer');
const profile = require('native/profile');
const site = require('native/site');
const native = require('native/workers');

const POST_MESSAGE = ['Worker', 'postMessage'];
const workers = internalSlots('Worker');
const errors = () => require('workers/errors');
const noArgument = (call) => require('internal/task-errors').noArgument(call);

// Returns the whole URL, or '' for one that the browser will not load.
function scriptUrl(reference) {
  const address = parse(reference, parse(site.ownUrl()));
  if (address === undefined) throw errors().invalidWorkerUrl(reference);
  const url = address.href;
  if (address.protocol === 'data:' || url.replace(/^blob:/, '').startsWith(`${site.origin}/`)) return url;
  const error = errors().otherOrigin(url, site.origin);
  if (error !== undefined) throw error;
  return '';
}

const EVENTS = {
  message(worker, payload) {
    if (!workers.of(worker).isTerminated) deliver(worker, payload);
  },
  // An error that no listener cancels becomes one of the parent's own.
  error(worker, payload) {
    const { shown, ...information } = receivedValue(payload);
    const { ErrorEvent } = require('window/events');
    if (dispatchTrusted(worker, new ErrorEvent('error', { ...information, cancelable: true, error: null }))) {
      require('internal/error-reports').reportInformation(
        { ...information, error: null, isOfWorker: true },
        () => shown,
      );
    }
  },
  failure: (worker) => dispatchTrusted(worker, new Event('error', { cancelable: errors().failureIsCancelable })),
};

class Worker extends EventTarget {
  constructor(url, options = undefined) {
    if (arguments.length === 0) throw noArgument(['Worker']);
    super();
    const reference = `${url}`;
    const { name = '', type = 'classic' } = options ?? {};
    if (!['classic', 'module'].includes(`${type}`)) throw errors().invalidType(type);
    const emit = (event, payload) => EVENTS[event](this, payload);
    workers.attach(this, {
      handle: native.create(scriptUrl(reference), `${name}`, `${type}` === 'module', this, emit),
    });
  }

  postMessage(message, transfer = undefined) {
    const { handle, isTerminated } = workers.of(this);
    if (arguments.length === 0) throw noArgument(POST_MESSAGE);
    if (isTerminated && profile.terminatesAtOnce) return;
    native.post(handle, payloadOf(POST_MESSAGE, message, transfer));
  }

  terminate() {
    workers.of(this).isTerminated = true;
    native.terminate(workers.of(this).handle);
  }
}

defineInterface(Worker);
for (const type of ['message', 'error']) defineEventHandler(Worker.prototype, type);
if (profile.name === 'firefox') defineEventHandler(Worker.prototype, 'messageerror');

module.exports = { Worker };
