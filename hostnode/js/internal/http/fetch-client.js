'use strict';
// fetch to a server of the snippet's own, over a real connection of the model.

const { refuse } = require('engine/runtime');
const { targetOf } = require('engine/url/parse');
const { Buffer } = require('buffer');
const { render, valueIn } = require('internal/http/headers');
const Parser = require('internal/http/parser');
const { warmUp } = require('internal/net/addresses');
const { connect, kConnection } = require('internal/net/socket');
const quirks = require('internal/quirks/net');
const { labelled, queueMicrotask, setImmediate } = require('internal/scheduling');
const native = require('native/sockets');

const IDLE_TIME = 3000;
const DEFAULT_LINES = [
  ['accept', '*/*'],
  ['accept-language', '*'],
  ['sec-fetch-mode', 'cors'],
  ['user-agent', quirks.fetchAgent],
  ['accept-encoding', 'gzip, deflate'],
];

const idleSockets = new Set();

function bytesOf({ address, method, headers, body }) {
  if (body.source === 'form') refuse("sending FormData to the snippet's own server");
  const lines = [['host', address.host], ['connection', 'keep-alive'], ...headers];
  lines.push(...DEFAULT_LINES.filter(([name]) => valueIn(lines, name) === undefined));
  if (body.bytes.length > 0 || /^P/.test(method)) lines.push(['content-length', body.bytes.length]);
  const head = render(`${method} ${targetOf(address)} HTTP/1.1`, lines);
  return Buffer.concat([Buffer.from(head, 'latin1'), body.bytes]);
}

function takeSocket(host, port) {
  const origin = `${host}:${port}`;
  const idle = [...idleSockets].find((socket) => socket.origin === origin && socket.writable);
  if (idleSockets.delete(idle)) return idle.ref().setTimeout(0);
  warmUp('fetch');
  const socket = Object.assign(connect({ host: host.replace(/[[\]]/g, ''), port, noDelay: true }), { origin });
  socket[kConnection].rename('fetch');
  return socket.on('timeout', () => socket.destroy()).on('error', () => {});
}

function keep(socket) {
  socket.unref().setTimeout(IDLE_TIME);
  if (quirks.fetchReusesAfterImmediate)
    labelled('fetch frees its socket', () => setImmediate(() => idleSockets.add(socket)));
  else idleSockets.add(socket);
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

function exchange(socket, request, done) {
  const parser = new Parser(request.method);
  const [parts, readers] = [[], []];
  let head;
  let body;
  // Calls back with the whole body, once that has come.
  const rest = (reader) => (body ? reader(body) : readers.push(reader));
  const onClose = () =>
    head
      ? refuse("a response to fetch that the snippet's own server cuts short")
      : done({ cause: socket.errored ?? new SocketError(ends) });
  let ends;
  const onPart = (part) => {
    if (part.body) parts.push(part.body);
    head ??= part.head;
    if (!part.isComplete) return;
    body = new Uint8Array(Buffer.concat(parts));
    socket.off('end', onEnd).off('data', onData).off('close', onClose);
    if (head.keepsAlive) keep(socket);
    else socket.destroy();
    for (const reader of readers) reader(body);
  };
  const onData = (bytes) => {
    const hadHead = head !== undefined;
    parser.add(bytes);
    for (let part; (part = parser.next());) onPart(part);
    if (hadHead || !head) return;
    const { statusCode: status, statusMessage: statusText, lines: headers } = head;
    if (head.upgrades || valueIn(headers, 'content-encoding')) refuse('an upgraded or compressed response to fetch');
    done({ route: 'remote', status, statusText, headers, bytes: new Uint8Array(0), latency: 0, rest });
  };
  const onEnd = () => (ends = describeEnds(socket));
  socket.on('end', onEnd).on('data', onData).on('close', onClose).write(bytesOf(request));
  return () => socket.off('close', onClose).destroy();
}

// Returns a way to cancel, or undefined if no server of the snippet's has had the port.
module.exports = function fetchLocally(request, done) {
  const port = request.address.port ?? 80;
  if (!require('internal/net/server').requestedPorts.has(port) && !native.hasListened(port)) return undefined;
  native.doubt("in which turn fetch writes to the snippet's own server is not modelled exactly");
  let cancel = () => (cancel = undefined);
  const answer = (response) => {
    const next = require('internal/http/fetch-redirect')(request, response);
    if (next === undefined) return done({ ...response, redirectedTo: request.redirects && request.address });
    if (next instanceof Error) return done({ cause: next });
    return void (cancel = fetchLocally(next, done));
  };
  const start = () => cancel && (cancel = exchange(takeSocket(request.address.hostname, port), request, answer));
  labelled('fetch looks for a connection', () => queueMicrotask(start));
  return () => cancel();
};
