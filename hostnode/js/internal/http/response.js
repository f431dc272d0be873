'use strict';
// http.ServerResponse.

const { linesOf, pairsOf } = require('internal/http/headers');
const { OutgoingMessage, checkUnsent, kSender } = require('internal/http/outgoing');
const STATUS_CODES = require('internal/http/status-codes');
const quirks = require('internal/quirks/net');
const { hide, inherit, refuseMethods } = require('internal/streams/common');
const { kRole } = require('internal/streams/kinds');

function ServerResponse(request) {
  OutgoingMessage.call(this);
  hide(this, kRole, 'server response');
  Object.assign(this, { req: request, sendDate: true });
  Object.assign(this[kSender], { hasBody: request.method !== 'HEAD', mayChunk: request.httpVersionMinor !== 0 });
}

inherit(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,
  writeHead(status, reason, headers) {
    const sender = this[kSender];
    if (this.headersSent && !quirks.secondHeadThrows)
      require('engine/runtime').refuse('a second writeHead on this version');
    checkUnsent(this, 'write');
    const code = status | 0;
    if (code < 100 || code > 999) {
      throw require('internal/errors').coded(
        RangeError,
        'ERR_HTTP_INVALID_STATUS_CODE',
        `Invalid status code: ${status}`,
      );
    }
    this.statusCode = code;
    this.statusMessage = typeof reason === 'string' ? reason : this.statusMessage || STATUS_CODES[code] || 'unknown';
    let pairs = pairsOf(typeof reason === 'string' ? headers : (headers ?? reason));
    // Only after a setHeader() does getHeader() see these too.
    if (sender.fields.size > 0) {
      for (const [name, value] of pairs) this.setHeader(name, value);
      pairs = [...sender.fields.values()];
    }
    if (code === 204 || code === 304) sender.hasBody = false;
    sender.setHead(`HTTP/1.1 ${code} ${this.statusMessage}`, linesOf(pairs));
    return this;
  },
  _implicitHeader() {
    this.writeHead(this.statusCode);
  },
});

const UNMODELLED = [
  'assignSocket',
  'detachSocket',
  'writeContinue',
  'writeEarlyHints',
  'writeHeader',
  'writeProcessing',
];
refuseMethods(ServerResponse.prototype, 'response', UNMODELLED);

module.exports = { ServerResponse };
