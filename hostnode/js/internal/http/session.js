'use strict';
// One connection of an HTTP server, with the requests that come over it.

const { refuse } = require('engine/runtime');
const { connectionReset, discard, isIgnored, messageFrom, receive } = require('internal/http/incoming');
const { kSender } = require('internal/http/outgoing');
const Parser = require('internal/http/parser');
const { ServerResponse } = require('internal/http/response');
const { kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { tick } = require('internal/streams/common');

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

  constructor(server, socket) {
    Object.assign(this, { server, socket });
    const connection = socket[kConnection] ?? refuse('an HTTP connection that is no socket');
    if (server.timeout) socket.setTimeout(server.timeout);
    socket.on('timeout', () => this.#onTimeout());
    socket.on('data', () => {});
    socket.once('error', (error) => this.#onError(error));
    socket.on('end', () => (this.#parser.isBetweenMessages ? socket.end() : this.#onCutShort()));
    socket.on('close', () => this.#response?.req.destroy(connectionReset('aborted')));
    socket.on('drain', () => this.#response?.[kSender].announceDrain());
    socket.on('resume', () => connection.setReading(true)).on('pause', () => connection.setReading(false));
    connection.rename('HTTP server');
    connection.consumer = (bytes) => this.#consume(bytes);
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
      if (part.head) this.#begin(part.head);
      else receive(this.#request, this.socket, part);
      if (part.body) return true;
    }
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
