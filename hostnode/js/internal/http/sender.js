'use strict';
// What an outgoing message writes to its socket: the head, the framing of the body, and when each goes out.

const { encoded, joined } = require('internal/buffer/unpooled');
const { mentions, render, valueIn } = require('internal/http/headers');
const quirks = require('internal/quirks/net');
const { kWrite, tick } = require('internal/streams/common');

class Sender {
  // Those of setHeader(), as [name, value] by the name in lower case.
  fields = new Map();
  removed = new Set();
  head = null;
  isHeadSent = false;
  hasBody = true;
  // Whether a body of unknown length may be sent in chunks, and whether this one is.
  mayChunk = true;
  isChunked = false;
  // isLast says that the connection ends after this message.
  isLast = false;
  keepAliveTimeout = 0;
  needsDrain = false;
  hasFinished = false;
  // Writes that wait for a socket.
  #waiting = [];
  // Chunks that will go out as one.
  #joined = [];

  constructor(message) {
    this.message = message;
  }

  get waitingBytes() {
    return [...this.#waiting, ...this.#joined].reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  #connectionLines(lines) {
    const { message } = this;
    if (valueIn(lines, 'connection') !== undefined) {
      if (mentions(lines, 'connection', 'close')) this.isLast = true;
      else message.shouldKeepAlive = true;
      return [];
    }
    const isDelimited = valueIn(lines, 'content-length') !== undefined || this.mayChunk || message.agent;
    this.isLast ||= !(message.shouldKeepAlive && isDelimited);
    if (this.removed.has('connection')) return [];
    if (this.isLast) return [['Connection', 'close']];
    const hints = this.keepAliveTimeout > 0 && valueIn(lines, 'keep-alive') === undefined;
    return [
      ['Connection', 'keep-alive'],
      ...(hints ? [['Keep-Alive', `timeout=${Math.floor(this.keepAliveTimeout / 1000)}`]] : []),
    ];
  }

  #framingLines(lines) {
    this.isChunked = this.hasBody && mentions(lines, 'transfer-encoding', 'chunked');
    if (!this.hasBody || (valueIn(lines, 'content-length') ?? valueIn(lines, 'transfer-encoding')) !== undefined)
      return [];
    if (this.mayChunk && this.wholeLength !== undefined && !this.removed.has('content-length')) {
      return [['Content-Length', this.wholeLength]];
    }
    this.isChunked = this.mayChunk && !this.removed.has('transfer-encoding');
    this.isLast ||= !this.isChunked;
    return this.isChunked ? [['Transfer-Encoding', 'chunked']] : [];
  }

  setHead(first, lines) {
    const date =
      this.message.sendDate && valueIn(lines, 'date') === undefined ? [['Date', new Date().toUTCString()]] : [];
    this.head = render(first, [...lines, ...date, ...this.#connectionLines(lines), ...this.#framingLines(lines)]);
  }

  // Returns false if the snippet should wait for 'drain'.
  send(data, callback) {
    const { socket } = this.message;
    const parts = [this.isHeadSent ? '' : this.head, ...data];
    const bytes = joined(parts.map((part) => (typeof part === 'string' ? encoded(part, 'latin1') : part)));
    this.isHeadSent = true;
    if (socket?.destroyed) return false;
    if (!socket?.writable)
      return this.#waiting.push({ bytes, callback }) && this.waitingBytes < this.message.writableHighWaterMark;
    this.#flushWaiting();
    return socket.write(bytes, callback);
  }

  // The writes of one tick go out together.
  holdUntilTick() {
    const { socket } = this.message;
    if (!socket || socket.writableCorked > 0) return;
    socket.cork();
    this.joinsChunks = quirks.joinsChunksOfOneTick;
    tick(this.message, 'sends what was written', () => {
      this.#sendJoined();
      socket.uncork();
      if (quirks.joinsChunksOfOneTick) this.announceDrain(this.message.writableLength === 0);
    });
  }

  sendBody(bytes, callback) {
    if (!this.isChunked || bytes.length === 0) return this.send([bytes], callback);
    if (!this.joinsChunks) return this.#sendChunk(bytes, callback);
    this.#joined.push({ bytes, callback });
    return this.message.writableLength < this.message.writableHighWaterMark;
  }

  #sendChunk(bytes, callback) {
    this.send([`${bytes.length.toString(16)}\r\n`, bytes]);
    return this.send(['\r\n'], callback);
  }

  #sendJoined() {
    const writes = this.#joined.splice(0);
    this.joinsChunks = false;
    if (writes.length === 0) return;
    this.#sendChunk(joined(writes.map(({ bytes }) => bytes)), (error) =>
      writes.forEach(({ callback }) => callback(error)),
    );
  }

  // hasTail says that end() was given data.
  sendEnd(hasTail, done) {
    const { message } = this;
    this.#sendJoined();
    if (this.isChunked) this.send(['0\r\n\r\n'], done);
    else if (!this.isHeadSent || hasTail || message.writableLength > 0) this.send([], done);
    else tick(message, "emits 'finish'", done);
    if (message.socket) {
      message.socket[kWrite].corked = 1;
      message.socket.uncork();
    }
  }

  #flushWaiting() {
    const { socket } = this.message;
    if (this.#waiting.length === 0) return;
    socket.cork();
    for (const { bytes, callback } of this.#waiting.splice(0)) socket.write(bytes, callback);
    socket.uncork();
  }

  // The message has been given its socket.
  start() {
    const { message } = this;
    if (!message.socket.writable) return;
    this.#flushWaiting();
    if (message.finished) message.emit('prefinish');
    else this.announceDrain(!message.socket.writableNeedDrain);
  }

  announceDrain(isEmpty = !quirks.drainWaitsUntilEmpty || this.message.writableLength === 0) {
    if (!isEmpty || !this.needsDrain || this.message.finished) return;
    this.needsDrain = false;
    this.message.emit('drain');
  }
}

module.exports = Sender;
