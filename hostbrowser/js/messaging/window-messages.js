'use strict';
// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps

const tasks = require('internal/tasks');
const { deliver, payloadOf } = require('messaging/transfer');
const { afterLoad, isLoaded } = require('native/page');
const profile = require('native/profile');

const POST_MESSAGE = ['Window', 'postMessage'];

// The tasks of messages that wait for the load event.
const held = [];
const errors = () => require('internal/task-errors');

function isOwnOrigin(targetOrigin) {
  if (targetOrigin === '*' || targetOrigin === '/') return true;
  const { URL } = require('engine/url/url');
  if (!URL.canParse(targetOrigin)) throw errors().notOrigin(POST_MESSAGE, targetOrigin);
  return new URL(targetOrigin).origin === globalThis.location.origin;
}

function postMessage(message, options = undefined, transfer = undefined) {
  if (arguments.length === 0) throw errors().noArgument(POST_MESSAGE);
  const hasOptions = arguments.length < 3 && (options == null || Object(options) === options);
  const {
    targetOrigin = '/',
    transfer: list,
    includeUserActivation,
  } = hasOptions ? (options ?? {}) : { targetOrigin: options, transfer };
  const isDelivered = isOwnOrigin(`${targetOrigin}`);
  const payload = payloadOf(POST_MESSAGE, message, { transfer: list, includeUserActivation });
  const fields = { origin: globalThis.location.origin, source: globalThis };
  if (!isDelivered) return;
  require('window');
  const task = tasks.createTask('message', 'window message', () => deliver(globalThis, payload, fields));
  if (!profile.windowMessagesWaitForLoad || (isLoaded() && held.length === 0)) return void tasks.post(task, 'message');
  if (held.push(task) === 1) afterLoad(() => held.splice(0).forEach((each) => tasks.expect(each, 'message', 'load')));
}

module.exports = { postMessage };
