'use strict';
// fetch to a server of the snippet's own, over a real connection of the model.

const { refuse, upon } = require('engine/runtime');
const { targetOf } = require('engine/url/parse');
const { encoded, joined } = require('internal/buffer/unpooled');
const { afterMicrotasks, freeLine } = require('internal/http/fetch-connections');
const { render, valueIn } = require('internal/http/headers');
const Parser = require('internal/http/parser');
const { warmUp } = require('internal/net/addresses');
const { teesUpload } = require('internal/quirks/fetch');
const quirks = require('internal/quirks/net');
const { labelled, nextTick } = require('internal/scheduling');
const native = require('native/sockets');

// From a connection that is ready to the write, for a request with a body.
const BODY_MICROTASKS = 7;
// fetch stops reading a body that nobody takes at about this size.
const UNREAD_BYTES = 16384;
const DEFAULT_LINES = [
  ['accept', '*/*'],
  ['accept-language', '*'],
  ['sec-fetch-mode', 'cors'],
  ['user-agent', quirks.fetchAgent],
  ['accept-encoding', 'gzip, deflate'],
];

const expectsBody = (method) => /^P/.test(method);

const hasBody = ({ body }) => body.bytes.length > 0 || body.source === 'stream';

// fetch does not trust a server to get these right, and so uses the connection no further.
const endsConnection = (request) => request.method === 'HEAD' || (hasBody(request) && !expectsBody(request.method));

function headOf({ address, method, headers }, framing) {
  const lines = [['host', address.host], ['connection', method === 'HEAD' ? 'close' : 'keep-alive'], ...headers];
  lines.push(...DEFAULT_LINES.filter(([name]) => valueIn(lines, name) === undefined));
  return render(`${method} ${targetOf(address)} HTTP/1.1`, [...lines, ...framing]);
}

const lengthLines = ({ method }, length) => (length > 0 || expectsBody(method) ? [['content-length', length]] : []);

function bytesOf(request) {
  const { source, bytes } = request.body;
  if (source === 'form') refuse("sending FormData to the snippet's own server");
  return joined([encoded(headOf(request, lengthLines(request, bytes.length)), 'latin1'), bytes]);
}

const SOCKET_FIELDS = 'localAddress localPort remoteAddress remotePort remoteFamily timeout bytesWritten bytesRead';
const describeEnds = (socket) => Object.fromEntries(SOCKET_FIELDS.split(' ').map((name) => [name, socket[name]]));

class SocketError extends Error {
  constructor(socket) {
    super('other side closed');
    Object.assign(this, { name: 'SocketError', code: 'UND_ERR_SOCKET', socket });
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse("printing the cause of a fetch's failure");
  }
}

// One request and its response.
class Exchange {
  #parts = [];
  #size = 0;
  #readers = [];
  // A stream that gets each part, as { push, unread }.
  #follower;
  #isUploading = false;
  #head;
  #body;
  #ends;
  #listeners = {
    data: (bytes) => this.#onData(bytes),
    end: () => (this.#ends = describeEnds(this.socket)),
    close: () => this.#onClose(),
  };

  constructor(line, request, done) {
    Object.assign(this, { line, request, done, parser: new Parser(request.method) });
    const bytes = request.body.source === 'stream' ? undefined : bytesOf(request);
    const listen = (socket) => {
      this.socket = socket;
      for (const [event, listener] of Object.entries(this.#listeners)) socket.on(event, listener);
    };
    const write = () => this.socket.destroyed || this.socket.write(bytes);
    line.take(listen, () => (bytes ? afterMicrotasks(hasBody(request) ? BODY_MICROTASKS : 0, write) : this.#upload()));
  }

  #upload() {
    const { request, socket } = this;
    if (valueIn([...request.headers], 'content-length')) refuse('a content-length for a body that is a stream');
    const head = (framing) => headOf(request, framing);
    const sent = require('internal/http/fetch-upload')(request.body.stream, socket, head, lengthLines(request, 0));
    this.#isUploading = true;
    upon(sent, 'fetch has sent its body', () => (this.#isUploading = false));
  }

  // Calls back with the whole body, once that has come.
  whenWhole(reader) {
    warmUp('fetch body');
    if (this.isComplete) reader(this.#body);
    else this.#readers.push(reader);
  }

  // Calls `push` with each part, and then with null. `unread()` tells how many bytes of those wait.
  follow(push, unread) {
    warmUp('fetch body');
    this.#follower = { push, unread };
    for (const part of this.#parts) push(new Uint8Array(part));
    if (this.isComplete) push(null);
  }

  get isComplete() {
    return this.#body !== undefined;
  }

  #stopListening() {
    for (const [event, listener] of Object.entries(this.#listeners)) this.socket.off(event, listener);
  }

  cancel() {
    if (this.isComplete) return;
    native.doubt(
      "what fetch does with its connection when it drops a request to the snippet's own server is not modelled exactly",
    );
    this.#stopListening();
    this.line.release(false);
  }

  #onClose() {
    if (this.#head) refuse("a response to fetch that the snippet's own server cuts short");
    this.line.free();
    this.done({ cause: this.socket.errored ?? new SocketError(this.#ends) });
  }

  #onPart(part) {
    this.#head ??= part.head;
    if (part.body) {
      this.#parts.push(part.body);
      this.#size += part.body.length;
      this.#follower?.push(new Uint8Array(part.body));
    }
    if (!part.isComplete) return;
    if (this.#isUploading) refuse("a response that ends while the request's body is still being sent");
    this.#follower?.push(null);
    this.#body = new Uint8Array(joined(this.#parts));
    this.#stopListening();
    this.line.release(this.#head.keepsAlive && !endsConnection(this.request), valueIn(this.#head.lines, 'keep-alive'));
    for (const reader of this.#readers) reader(this.#body);
  }

  #onData(bytes) {
    const hadHead = this.#head !== undefined;
    warmUp('fetch response');
    native.spendOnFetch();
    this.parser.add(bytes);
    for (let part; (part = this.parser.next());) this.#onPart(part);
    if ((this.#follower?.unread() ?? this.#size) >= UNREAD_BYTES && this.#readers.length === 0) {
      native.doubt('when fetch reads more than 16 KiB of a body that the snippet has yet to ask for is not modelled');
    }
    if (hadHead || !this.#head) return;
    const { statusCode: status, statusMessage: statusText, lines: headers, upgrades } = this.#head;
    if (upgrades || valueIn(headers, 'content-encoding')) refuse('an upgraded or compressed response to fetch');
    const { givenSignal: signal } = this.request;
    if (signal && !this.isComplete) require('host/network').onAbort(signal, () => this.cancel());
    this.done({ route: 'remote', status, statusText, headers, bytes: new Uint8Array(0), latency: 0, incoming: this });
  }
}

function whenPrepared(request, start) {
  if (request.body.source === 'stream' && teesUpload) {
    request.body.stream = require('engine/fetch/body-stream').teeBody({ ...request.body });
  }
  if (!hasBody(request)) start();
  else if (quirks.fetchBodyTakesTick) afterMicrotasks(1, () => labelled('fetch goes on', () => nextTick(start)));
  else afterMicrotasks(1, start);
}

// Returns a way to cancel, or undefined if no server of the snippet's has had the port.
module.exports = function fetchLocally(request, done) {
  const port = request.address.port ?? 80;
  if (!require('internal/net/server').requestedPorts.has(port) && !native.hasListened(port)) return undefined;
  let exchange;
  let isCancelled = false;
  let cancel = () => {
    isCancelled = true;
    exchange?.cancel();
  };
  const answer = (response) => {
    const next = require('internal/http/fetch-redirect')(request, response);
    if (next === undefined) return done({ ...response, redirectedTo: request.redirects && request.address });
    exchange.cancel();
    if (next instanceof Error) return done({ cause: next });
    return afterMicrotasks(1, () => isCancelled || (cancel = fetchLocally(next, done)));
  };
  warmUp('fetch');
  native.spendOnFetch();
  whenPrepared(request, () => {
    if (isCancelled) return;
    exchange = new Exchange(freeLine(request.address.hostname, port), request, answer);
  });
  return () => cancel();
};
