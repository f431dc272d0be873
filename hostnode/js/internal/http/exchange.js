'use strict';
// A client's request on its socket: reading the response, and what each way of ending does.

const { refuse } = require('engine/runtime');
const { newResource, runIn } = require('internal/context');
const { connectionReset, discard, messageFrom, receive, upgradeOf } = require('internal/http/incoming');
const { kHadError, kSender } = require('internal/http/outgoing');
const Parser = require('internal/http/parser');
const { kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { hide, tick } = require('internal/streams/common');

class Exchange {
  hasResponseEnded = false;
  // What destroy() was given.
  cause;
  #parser;
  #socket;
  #listeners = {
    data: (bytes) => runIn(this.#parserContext, () => this.#onData(bytes)),
    end: () => this.#onEnd(),
    close: () => this.#onClose(),
    error: (error) => this.#onError(error),
    drain: () => this.request[kSender].announceDrain(true),
    timeout: () => this.request.res?.emit('timeout'),
  };
  #onTimeout;
  #parserContext;
  // The asynchronous context in which the request was made.
  context = newResource();

  constructor(request, options) {
    Object.assign(this, { request, options });
    this.#parser = new Parser(request.method);
  }

  #on(...events) {
    for (const event of events) this.#socket.on(event, this.#listeners[event]);
  }

  #off(...events) {
    for (const event of events) this.#socket.off(event, this.#listeners[event]);
  }

  takeSocket(socket) {
    const { request } = this;
    this.#socket = socket;
    if (quirks.hearsErrorsBeforeSocket) this.#on('error');
    tick(request, 'gets its socket', () => {
      if (request.destroyed) return this.#giveUp();
      request.socket = socket;
      this.#parserContext = newResource();
      socket[kConnection]?.rename('HTTP client');
      this.#on(...(quirks.hearsErrorsBeforeSocket ? [] : ['error']), 'data', 'end', 'close', 'drain');
      if (request.timeout !== undefined || request.agent?.options.timeout) this.watchTimeout();
      request.emit('socket', socket);
      return request[kSender].start();
    });
  }

  watchTimeout() {
    const { request } = this;
    if (this.#onTimeout) return;
    this.#onTimeout = () => request.emit('timeout');
    if (request.socket) request.socket.once('timeout', this.#onTimeout);
    else request.once('socket', (socket) => socket.once('timeout', this.#onTimeout));
  }

  #giveUp() {
    const { request } = this;
    this.#socket.emit('free');
    this.#off('error');
    if (this.cause || !request.aborted) request.emit('error', this.cause || connectionReset('socket hang up'));
    this.#closeRequest();
  }

  #closeRequest() {
    this.request.destroyed = this.request.closed = true;
    this.request.emit('close');
  }

  #onData(bytes) {
    const { request } = this;
    this.#parser.add(bytes);
    for (let part; (part = this.#parser.next());) {
      if (part.head?.upgrades) return this.#upgrade(part.head);
      if (part.head) this.#begin(part.head);
      else receive(request.res, this.#socket, part);
    }
    if (request.res?.complete) this.#off('data', 'end', 'drain');
    return undefined;
  }

  #upgrade(head) {
    const { request } = this;
    const socket = this.#socket;
    const [response, rest] = upgradeOf(socket, head, this.#parser);
    request.res = response;
    this.#off('data', 'end', 'drain');
    if (this.#onTimeout) socket.off('timeout', this.#onTimeout);
    if (request.listenerCount('upgrade') === 0) refuse('an HTTP upgrade that the client does not listen for');
    socket.emit('agentRemove');
    this.#off('close', 'error');
    socket[kConnection]?.rename('upgraded socket');
    socket.readableFlowing = null;
    request.emit('upgrade', response, socket, rest);
    this.#closeRequest();
  }

  #begin(head) {
    const { request } = this;
    if (request.res) refuse('a second response to one request');
    const response = (request.res = messageFrom(this.#socket, head));
    request.shouldKeepAlive &&= head.keepsAlive;
    response.req = request;
    response.on('end', () => this.#onResponseEnd());
    request.on('finish', () => request.shouldKeepAlive && this.hasResponseEnded && !request.destroyed && this.#free());
    this.#on('timeout');
    if (request.aborted || !request.emit('response', response)) discard(response);
  }

  #onResponseEnd() {
    const { request } = this;
    if (this.#onTimeout) this.#socket.off('timeout', this.#onTimeout);
    this.#off('timeout');
    this.hasResponseEnded = true;
    if (!request.shouldKeepAlive && this.#socket.writable) this.#socket.destroySoon();
    else if (request.shouldKeepAlive && request.writableFinished && !request.res.aborted) this.#free();
  }

  #free() {
    const { request } = this;
    if (this.#onTimeout) this.#socket.setTimeout(0);
    this.#off('close', 'error', 'data', 'end');
    request.destroyed = true;
    request.res.socket = null;
    tick(request, 'frees its socket', () => {
      this.#closeRequest();
      this.#socket.emit('free');
    });
  }

  #fail(error) {
    hide(this.#socket, kHadError, true);
    this.request.emit('error', error);
  }

  #failIfUnanswered() {
    if (!this.request.res && !this.#socket[kHadError]) this.#fail(connectionReset('socket hang up'));
  }

  #stopReading() {
    const { res } = this.request;
    if (this.#parser.endsWithConnection && !res.complete) receive(res, this.#socket, {});
    this.#socket.destroy();
  }

  #onEnd() {
    this.#failIfUnanswered();
    this.#stopReading();
  }

  #onError(error) {
    this.#fail(error);
    this.#off('data', 'end');
    this.#stopReading();
  }

  #onClose() {
    const { res } = this.request;
    this.request.destroyed = true;
    if (res?.complete === false) res.destroy(connectionReset('aborted'));
    this.#failIfUnanswered();
    this.#closeRequest();
    if (res && !res.aborted && res.readable) res.push(null);
  }
}

module.exports = Exchange;
