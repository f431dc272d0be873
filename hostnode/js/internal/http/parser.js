'use strict';
// Reads HTTP/1 messages (RFC 9112). What is not well formed is refused, so Node's parse errors are never imitated.

const { refuse } = require('engine/runtime');
const { Buffer } = require('buffer');
const { decode } = require('engine/bytes');
const { joined } = require('internal/buffer/unpooled');
const { mentions, valueIn } = require('internal/http/headers');
const { warmUp } = require('internal/net/addresses');

const { indexOf } = Uint8Array.prototype;

const MOST_HEAD_BYTES = 16 * 1024;
const METHODS = 'GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE';
const REQUEST_LINE = new RegExp(`^(${METHODS}) (\\S+) HTTP/1\\.([01])$`);
const STATUS_LINE = /^HTTP\/1\.([01]) (101|[2-9]\d\d)(?: (.*))?$/;

const malformed = () => refuse('an HTTP message that is malformed, informational or of a rare method');

class Parser {
  #input = Buffer.alloc(0);
  #steps = this.#messages();
  #readsToEnd = false;
  isBetweenMessages = true;

  // A parser of responses is given the method of the request.
  constructor(requestMethod) {
    this.requestMethod = requestMethod;
  }

  add(bytes) {
    warmUp('http');
    this.#input = this.#input.length === 0 ? bytes : joined([this.#input, bytes]);
  }

  // Returns { head }, { body }, { isComplete: true }, or undefined if that takes more input.
  next() {
    return this.#steps.next().value;
  }

  // Whether the end of the connection completes a message.
  get endsWithConnection() {
    return this.#readsToEnd;
  }

  // What follows a head that switches protocols.
  takeRest() {
    return this.#take(this.#input.length);
  }

  #take(size) {
    const taken = this.#input.subarray(0, size);
    this.#input = this.#input.subarray(size);
    return taken;
  }

  *#line() {
    let end;
    while ((end = indexOf.call(this.#input, 0x0a)) < 0)
      yield this.#input.length > MOST_HEAD_BYTES ? malformed() : undefined;
    const line = decode(this.#take(end + 1), 'latin1');
    return line.endsWith('\r\n') && end < MOST_HEAD_BYTES ? line.slice(0, -2) : malformed();
  }

  *#fields() {
    const lines = [];
    for (let line; (line = yield* this.#line()) !== '';) {
      lines.push((/^([^\s:]+):[ \t]*(.*?)[ \t]*$/.exec(line) ?? malformed()).slice(1));
    }
    return lines;
  }

  *#head() {
    const first = yield* this.#line();
    const [, a, b, c] = (this.requestMethod ? STATUS_LINE : REQUEST_LINE).exec(first) ?? malformed();
    const head = this.requestMethod
      ? { minor: +a, statusCode: +b, statusMessage: c ?? '' }
      : { method: a, url: b, minor: +c };
    const lines = yield* this.#fields();
    if (valueIn(lines, 'expect')) refuse('the HTTP header Expect');
    const asksToSwitch = Boolean(valueIn(lines, 'upgrade')) && mentions(lines, 'connection', 'upgrade');
    const upgrades = asksToSwitch && (!this.requestMethod || head.statusCode === 101);
    if (head.statusCode === 101 && !upgrades) malformed();
    const hasBody = valueIn(lines, 'transfer-encoding') ?? Number(valueIn(lines, 'content-length'));
    if (upgrades && hasBody) refuse('an HTTP upgrade with a body');
    const keepsAlive =
      head.minor === 1 ? !mentions(lines, 'connection', 'close') : mentions(lines, 'connection', 'keep-alive');
    return { ...head, lines, keepsAlive, upgrades };
  }

  *#bytes(size) {
    for (let left = size; left > 0;) {
      const body = this.#take(Math.min(left, this.#input.length));
      left -= body.length;
      yield body.length > 0 ? { body } : undefined;
    }
  }

  *#chunks() {
    for (let size; (size = Number(`0x${yield* this.#line()}`)) !== 0;) {
      yield* this.#bytes(size > 0 ? size : malformed());
      if ((yield* this.#line()) !== '') malformed();
    }
    if ((yield* this.#fields()).length > 0) refuse('HTTP trailers');
  }

  #sizeOf({ lines, statusCode }) {
    if (this.requestMethod === 'HEAD' || statusCode === 204 || statusCode === 304) return 0;
    const stated = valueIn(lines, 'content-length');
    if (mentions(lines, 'transfer-encoding', 'chunked')) return stated === undefined ? 'chunked' : malformed();
    if (stated === undefined) return this.requestMethod ? Infinity : 0;
    return /^\d+$/.test(stated) ? Number(stated) : malformed();
  }

  *#messages() {
    for (;;) {
      while (this.#input.length === 0) yield;
      this.isBetweenMessages = false;
      const head = yield* this.#head();
      const size = this.#sizeOf(head);
      this.#readsToEnd = size === Infinity;
      yield { head: { ...head, keepsAlive: head.keepsAlive && !this.#readsToEnd } };
      yield* size === 'chunked' ? this.#chunks() : this.#bytes(size);
      this.isBetweenMessages = true;
      yield { isComplete: true };
    }
  }
}

module.exports = Parser;
