'use strict';
// http.OutgoingMessage: what ServerResponse and ClientRequest share.

const { encoded, joined } = require('internal/buffer/unpooled');
const { validateHeaderName, validateHeaderValue } = require('internal/http/headers');
const Sender = require('internal/http/sender');
const quirks = require('internal/quirks/net');
const { Stream } = require('internal/streams/base');
const { failure, hide, inherit, nullValue, refuseMethods, tick } = require('internal/streams/common');

const errors = () => require('internal/errors');

const kSender = Symbol('sender');
const kHadError = Symbol('had error');

const ignore = () => {};

function OutgoingMessage() {
  Stream.call(this);
  hide(this, kSender, new Sender(this));
  Object.assign(this, { writable: true, destroyed: false, finished: false, closed: false, errored: null });
  Object.assign(this, { socket: null, sendDate: false, shouldKeepAlive: true });
}

function checkUnsent(message, verb) {
  if (!message.headersSent) return;
  throw errors().coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

function toBytes(chunk, encoding) {
  if (chunk === null) throw nullValue();
  if (typeof chunk === 'string') return encoded(chunk, encoding);
  if (chunk instanceof Uint8Array) return joined([chunk]);
  throw errors().invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

function rejectWrite(message, callback) {
  const error = failure(message.finished ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED', 'write');
  const wasDestroyed = message.destroyed;
  tick(message, 'rejects a write', () => {
    callback(error);
    if (!wasDestroyed && !(quirks.destroyedIsSilent ? message.destroyed : message.closed)) message.emit('error', error);
  });
  return false;
}

function writeBody(message, bytes, callback, isLast) {
  const sender = message[kSender];
  if (message.finished || message.destroyed) return rejectWrite(message, callback);
  if (!message.headersSent) {
    if (isLast) sender.wholeLength = bytes.length;
    message._implicitHeader();
  }
  if (!sender.hasBody) {
    tick(message, 'ignores a write', callback);
    return true;
  }
  if (!isLast) sender.holdUntilTick();
  return sender.sendBody(bytes, callback);
}

function finish(message, callback) {
  const sender = message[kSender];
  if (!quirks.finishIsRecorded && callback) message.once('finish', callback);
  return (error) => {
    const fault = quirks.finishIsRecorded && (error || message.errored || message.socket?.errored);
    sender.hasFinished = !fault && !message.socket?.[kHadError];
    if (quirks.finishIsRecorded)
      callback?.(sender.hasFinished ? null : fault || failure('ERR_STREAM_DESTROYED', 'end'));
    if (sender.hasFinished) message.emit('finish');
  };
}

inherit(OutgoingMessage, Stream, {
  setHeader(name, value) {
    checkUnsent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[kSender].fields.set(name.toLowerCase(), [name, value]);
    return this;
  },
  appendHeader(name, value) {
    checkUnsent(this, 'append');
    const [known, earlier] = this[kSender].fields.get(`${name}`.toLowerCase()) ?? [];
    return known ? this.setHeader(known, [earlier, value].flat()) : this.setHeader(name, value);
  },
  getHeader(name) {
    require('internal/validate').validateString(name, 'name');
    return this[kSender].fields.get(name.toLowerCase())?.[1];
  },
  hasHeader(name) {
    return this.getHeader(name) !== undefined;
  },
  removeHeader(name) {
    checkUnsent(this, 'remove');
    this[kSender].fields.delete(name.toLowerCase());
    this[kSender].removed.add(name.toLowerCase());
    if (name.toLowerCase() === 'date') this.sendDate = false;
  },
  getHeaderNames() {
    return [...this[kSender].fields.keys()];
  },
  getHeaders() {
    return {
      __proto__: null,
      ...Object.fromEntries(this.getHeaderNames().map((name) => [name, this.getHeader(name)])),
    };
  },
  flushHeaders() {
    if (!this.headersSent) this._implicitHeader();
    this[kSender].send([]);
  },
  write(chunk, ...rest) {
    const callback = rest.find((argument) => typeof argument === 'function') ?? ignore;
    const hasRoom = writeBody(this, toBytes(chunk, rest[0] === callback ? null : rest[0]), callback, false);
    this[kSender].needsDrain ||= !hasRoom;
    return hasRoom;
  },
  end(...args) {
    const callback = args.find((argument) => typeof argument === 'function');
    const [chunk, encoding] = args.filter((argument) => argument !== callback || !callback);
    if (this.finished) {
      if (chunk) this.destroyed || rejectWrite(this, callback ?? ignore);
      else if (callback && this.writableFinished) callback(failure('ERR_STREAM_ALREADY_FINISHED', 'end'));
      else if (callback) this.on('finish', callback);
      return this;
    }
    const bytes = chunk ? toBytes(chunk, encoding) : null;
    if (bytes || !this.headersSent) this.socket?.cork();
    if (bytes) writeBody(this, bytes, ignore, true);
    else if (!this.headersSent) {
      this[kSender].wholeLength = 0;
      this._implicitHeader();
    }
    if (!this.headersSent) this[kSender].isHeadSent = true;
    this[kSender].sendEnd(bytes !== null, finish(this, callback));
    this.finished = true;
    if (this.socket && this[kSender].waitingBytes === 0) this.emit('prefinish');
    return this;
  },
  destroy(error) {
    if (this.destroyed) return this;
    Object.assign(this, { destroyed: true, errored: error });
    this.socket?.destroy(error);
    return this;
  },
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket?.setTimeout(delay);
    return this;
  },
  get connection() {
    return this.socket;
  },
  get headersSent() {
    return this[kSender].head !== null;
  },
  get chunkedEncoding() {
    return this[kSender].isChunked;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return quirks.finishIsRecorded ? this[kSender].hasFinished : this.finished && this.writableLength === 0;
  },
  get writableLength() {
    return this[kSender].waitingBytes + (this.socket?.writableLength ?? 0);
  },
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? require('internal/streams/options').getDefaultHighWaterMark(false);
  },
  get writableNeedDrain() {
    return this[kSender].needsDrain && !this.destroyed && !this.finished;
  },
});

refuseMethods(OutgoingMessage.prototype, 'message', [
  'addTrailers',
  'cork',
  'uncork',
  'getRawHeaderNames',
  'setHeaders',
]);

module.exports = { OutgoingMessage, checkUnsent, kHadError, kSender };
