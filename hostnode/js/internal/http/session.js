'use strict';
// One connection of an HTTP server, with the requests that come over it.

const { refuse } = require('engine/runtime');
const { newResource, runIn } = require('internal/context');
const { connectionReset, discard, isIgnored, messageFrom, receive, upgradeOf } = require('internal/http/incoming');
const { kSender } = require('internal/http/outgoing');
const Parser = require('internal/http/parser');
const { ServerResponse } = require('internal/http/response');
const { kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { clearTimeout, labelled, setTimeout } = require('internal/scheduling');
const { tick } = require('internal/streams/common');

const MOST_DELAY = 2 ** 31 - 1;

function closeResponse(response) {
  if (response.closed) return;
  response.destroyed = response.closed = true;
  response.emit('close');
}

class Session {
  #parser = new Parser();
  // The request that is being read, and the response that has the socket.
  #request = null;
  #response = null;
  #waitsForNext = false;
  #deadline;
  #listeners = {
    timeout: () => this.#onTimeout(),
    data: () => {},
    error: (error) => this.#onError(error),
    end: () => (this.#parser.isBetweenMessages ? this.socket.end() : this.#onCutShort()),
    close: () => this.#onClose(),
    drain: () => this.#response?.[kSender].announceDrain(),
    resume: () => this.socket[kConnection].setReading(true),
    pause: () => this.socket[kConnection].setReading(false),
  };

  // onUpgrade is called if the socket goes over to another protocol.
  constructor(server, socket, onUpgrade) {
    Object.assign(this, { server, socket, onUpgrade });
    const connection = socket[kConnection] ?? refuse('an HTTP connection that is no socket');
    if (server.timeout) socket.setTimeout(server.timeout);
    for (const [event, listener] of Object.entries(this.#listeners))
      socket[event === 'error' ? 'once' : 'on'](event, listener);
    this.#watchTime();
    connection.rename('HTTP server');
    const parserContext = newResource();
    connection.consumer = (bytes) => runIn(parserContext, () => this.#consume(bytes));
  }

  // A connection counts as busy until its first request has been read.
  get isIdle() {
    return this.#request !== null && this.#parser.isBetweenMessages && this.#response?.finished !== false;
  }

  // Ticks and microtasks run after each part of a body, but not between the head and what follows it.
  #consume(bytes) {
    if (bytes && this.socket.listenerCount('data') > 1) refuse("reading an HTTP server's socket directly");
    if (bytes) this.#parser.add(bytes);
    for (let part; (part = this.#parser.next());) {
      if (part.head?.upgrades && this.server.listenerCount('upgrade') > 0) return this.#upgrade(part.head);
      if (part.head) this.#begin(part.head);
      else receive(this.#request, this.socket, part);
      if (part.isComplete) this.#stopWatchingTime();
      if (part.body) return true;
    }
    if (!this.#parser.isBetweenMessages) this.#watchTime();
    return false;
  }

  // Node looks for overdue requests only now and then, which is not modelled.
  #watchTime() {
    const { headersTimeout, requestTimeout } = this.server;
    const limits = [requestTimeout, this.#request?.complete === false ? 0 : headersTimeout].filter(
      (limit) => limit > 0,
    );
    if (this.#deadline || limits.length === 0 || this.socket.destroyed) return;
    const expire = () => refuse("a request that outlasts the server's headersTimeout or requestTimeout");
    this.#deadline = labelled("a request's time limit of", () =>
      setTimeout(expire, Math.min(...limits, MOST_DELAY)).unref(),
    );
  }

  #stopWatchingTime() {
    if (this.#deadline) clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  #onClose() {
    this.#stopWatchingTime();
    this.#response?.req.destroy(connectionReset('aborted'));
  }

  #upgrade(head) {
    const { server, socket } = this;
    if (this.#response) refuse('a pipelined HTTP request');
    if (this.#waitsForNext) socket.setTimeout(server.timeout || 0);
    this.#stopWatchingTime();
    const [request, rest] = upgradeOf(socket, head, this.#parser);
    for (const [event, listener] of Object.entries(this.#listeners)) socket.off(event, listener);
    socket[kConnection].consumer = null;
    socket[kConnection].rename('upgraded socket');
    socket.readableFlowing = null;
    this.onUpgrade();
    server.emit('upgrade', request, socket, rest);
    return false;
  }

  #begin(head) {
    const { server, socket } = this;
    if (this.#response) refuse('a pipelined HTTP request');
    if (this.#waitsForNext) socket.setTimeout(server.timeout || 0);
    this.#waitsForNext = false;
    const request = (this.#request = messageFrom(socket, head));
    const response = (this.#response = new ServerResponse(request));
    Object.assign(response, { socket, shouldKeepAlive: head.keepsAlive && head.minor === 1 });
    response[kSender].keepAliveTimeout = server.keepAliveTimeout;
    const onClose = () => closeResponse(response);
    socket.on('close', onClose);
    response.on('finish', () => {
      socket.off('close', onClose);
      this.#complete(request, response);
    });
    if (quirks.requiresHost && head.minor === 1 && request.headers.host === undefined) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else {
      server.emit('request', request, response);
    }
  }

  #complete(request, response) {
    const { server, socket } = this;
    if (isIgnored(request)) discard(request);
    this.#response = response.socket = null;
    tick(response, "emits 'close'", () => closeResponse(response));
    if (response[kSender].isLast) {
      socket.destroySoon();
    } else if (server.keepAliveTimeout) {
      socket.setTimeout(server.keepAliveTimeout + (server.keepAliveTimeoutBuffer ?? quirks.keepAliveMargin));
      this.#waitsForNext = true;
    }
  }

  #onTimeout() {
    const { socket } = this;
    const unfinished = this.#request?.complete === false ? this.#request : null;
    const heard = [unfinished, this.#response, this.server].map((emitter) => emitter?.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  }

  #onCutShort() {
    const error = Object.assign(new Error('Parse Error'), {
      code: 'HPE_INVALID_EOF_STATE',
      reason: 'Invalid EOF state',
    });
    this.#onError(error);
  }

  #onError(error) {
    const { socket } = this;
    if (this.hasFailed) return;
    this.hasFailed = true;
    socket.on('error', () => {});
    if (this.server.emit('clientError', error, socket)) return;
    const canAnswer = socket.writable && !this.#response?.[kSender].isHeadSent;
    if (canAnswer) socket.write('HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n');
    socket.destroy(error);
  }
}

module.exports = Session;
