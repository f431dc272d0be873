'use strict';
// http.IncomingMessage: a request as a server sees it, or a response as a client does.

const { refuse } = require('engine/runtime');
const { joinFields } = require('internal/http/headers');
const quirks = require('internal/quirks/net');
const { hide, inherit, kRead, tick } = require('internal/streams/common');
const { watchEnd } = require('internal/streams/finished');
const { kRole } = require('internal/streams/kinds');
const { Readable } = require('internal/streams/readable');

const kUse = Symbol('use');

const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });
const withoutPremature = (error) => (error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? null : error);

function IncomingMessage(socket) {
  Readable.call(this, { highWaterMark: socket?.readableHighWaterMark });
  this[kRead].readsAhead = true; // As if it were doing so already, until someone reads.
  hide(this, kUse, { isRead: false, isDiscarded: false });
  Object.assign(this, {
    socket,
    client: socket,
    complete: false,
    aborted: false,
    upgrade: false,
    url: '',
    method: null,
  });
  Object.assign(this, {
    statusCode: null,
    statusMessage: null,
    headers: {},
    rawHeaders: [],
    trailers: {},
    rawTrailers: [],
  });
}

function resumeSocket(socket) {
  if (socket?.readable) socket.resume();
}

inherit(IncomingMessage, Readable, {
  _read() {
    if (!this[kUse].isRead) this[kRead].readsAhead = false;
    this[kUse].isRead = true;
    resumeSocket(this.socket);
  },
  _destroy(cause, done) {
    const { socket } = this;
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // An error that nobody listens for is dropped.
    const finish = (error) =>
      tick(this, 'is released', () => done(this.listenerCount('error') > 0 ? error : undefined));
    if (this.aborted && socket && !socket.destroyed) {
      const stop = watchEnd(socket.destroy(cause), {}, (error) => {
        stop();
        finish(withoutPremature(error) || cause);
      });
    } else if (quirks.completeMessageClosesAtOnce && !cause && !this.aborted) done();
    else finish(cause);
  },
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  },
  get connection() {
    return this.socket;
  },
  get headersDistinct() {
    return refuse('message.headersDistinct');
  },
  get signal() {
    return refuse('message.signal');
  },
});

function messageFrom(socket, { lines, minor, keepsAlive, upgrades, ...start }) {
  const message = Object.assign(new IncomingMessage(socket), start, {
    headers: joinFields(lines),
    rawHeaders: lines.flat(),
  });
  hide(message, kRole, start.method ? 'server request' : 'client response');
  return Object.assign(message, { httpVersionMajor: 1, httpVersionMinor: minor, httpVersion: `1.${minor}` });
}

// Passes on a part of the body, or its end, as the parser gave it.
function receive(message, socket, { body }) {
  if (body) {
    if (!message[kUse].isDiscarded && !message.push(body)) socket.pause();
    return;
  }
  message.complete = true;
  message.push(null);
  resumeSocket(socket);
}

// Returns the message that switches protocols, and the bytes that came after it.
function upgradeOf(socket, head, parser) {
  const message = Object.assign(messageFrom(socket, head), { upgrade: true });
  const rest = parser.takeRest();
  receive(message, null, {});
  return [message, rest];
}

function discard(message) {
  if (message[kUse].isDiscarded) return;
  message[kUse].isDiscarded = true;
  message.removeAllListeners('data');
  const isSpent = message.complete && !message.destroyed && message.readableLength === 0;
  if (quirks.completeMessageClosesAtOnce && isSpent) message.read(0);
  else message.resume();
}

const isIgnored = (message) => !message[kUse].isRead && !message[kRead].isResuming;

module.exports = { IncomingMessage, connectionReset, discard, isIgnored, messageFrom, receive, upgradeOf };
