'use strict';
// The channel between a primary and a worker. It gives `send`, `disconnect` and `connected` to a process object.

const { refuse } = require('engine/runtime');
const { pack, unpack } = require('engine/serialization');
const { labelled, nextTick } = require('internal/scheduling');
const fork = require('native/fork');

const errors = () => require('internal/errors');

const SENDABLE = ['string', 'object', 'number', 'boolean'];

const brokenPipe = () => Object.assign(new Error('write EPIPE'), { errno: -32, code: 'EPIPE', syscall: 'write' });

class Channel {
  #target;
  #pipe;
  // Messages that came before there was a listener.
  #early = [];
  // The callbacks of the cluster's own requests, by number.
  #replies = new Map();
  #requests = 0;
  isClosed = false;

  // `acts` holds a function for each of the cluster's own messages, and onClosed is called at the end of the stream.
  constructor(target, pipe, { peer, acts, onClosed }) {
    this.#target = target;
    this.#pipe = pipe;
    const onMessage = (parcel) => this.#receive(unpack(parcel).value, acts);
    fork.open(pipe, peer, onMessage, () => {
      if (target.connected) this.#disconnect();
      onClosed?.();
    });
    target.send = (message, ...rest) => this.#send(message, rest);
    target.connected = true;
    target.disconnect = () => this.#disconnect();
    target.on('newListener', (event) => event === 'message' && this.#noteListener());
  }

  // Gives the steps of its messages the present line.
  takeLine() {
    if (!this.isClosed) fork.takeLine(this.#pipe);
  }

  #noteListener() {
    this.takeLine();
    if (this.#early.length === 0) return;
    const emitEarly = () =>
      this.#early.splice(0).forEach((message) => this.#target.emit('message', message, undefined));
    labelled('messages that came before their listener', () => nextTick(emitEarly));
  }

  #receive({ text, own }, acts) {
    if (own?.reply !== undefined) this.#replies.get(own.reply)(own);
    else if (own !== undefined) acts[own.act](own);
    else if (this.#target.listenerCount('message') > 0) this.#target.emit('message', JSON.parse(text), undefined);
    else this.#early.push(JSON.parse(text));
  }

  #answer(callback, error) {
    if (callback !== undefined) labelled('send callback', () => nextTick(callback, error));
    else if (error) labelled("a channel emits 'error'", () => nextTick(() => this.#target.emit('error', error)));
  }

  #write(content, callback) {
    this.#answer(callback, fork.write(this.#pipe, pack(content)) ? null : brokenPipe());
  }

  #send(message, rest) {
    const callback = rest.find((argument) => typeof argument === 'function');
    if (rest[0] && rest[0] !== callback) refuse('sending a handle to another process');
    if (!this.#target.connected) {
      this.#answer(callback, errors().coded(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw errors().missingArgs('message');
    if (!SENDABLE.includes(typeof message)) throw errors().invalidArgType('message', SENDABLE, message);
    this.#write({ text: JSON.stringify(message) }, callback);
    return true;
  }

  // Sends one of the cluster's own messages: { act, ...fields }, or { reply } with the `request` of one that came.
  tell(own, onReply = undefined) {
    if (!this.#target.connected) return;
    if (onReply !== undefined) this.#replies.set(++this.#requests, onReply);
    this.#write({ own: { ...own, request: this.#requests } });
  }

  #disconnect() {
    const target = this.#target;
    if (!target.connected) {
      target.emit('error', errors().coded(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
      return;
    }
    target.connected = false;
    const finish = () => {
      this.isClosed = true;
      fork.close(this.#pipe);
      target.emit('disconnect');
    };
    labelled("a channel emits 'disconnect'", () => nextTick(finish));
  }
}

module.exports = { Channel };
