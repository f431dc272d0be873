'use strict';
// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps

const tasks = require('internal/tasks');
const { deliver } = require('messaging/message-event');
const { serialise } = require('messaging/transfer');
const { isLoaded } = require('native/loop');
const profile = require('native/profile');

const POST_MESSAGE = ['Window', 'postMessage'];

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
  const { targetOrigin = '/', transfer: list } = hasOptions ? (options ?? {}) : { targetOrigin: options, transfer };
  const isDelivered = isOwnOrigin(`${targetOrigin}`);
  const fields = { ...serialise(POST_MESSAGE, message, list), origin: globalThis.location.origin, source: globalThis };
  if (!isDelivered) return;
  const latency = profile.windowMessagesWaitForLoad && !isLoaded() ? 'load' : undefined;
  require('window');
  tasks.queueTask('message', 'window message', () => deliver(globalThis, fields), { latency });
}

module.exports = { postMessage };
