'use strict';
// How Node words the errors of URLs, encodings, blobs and fetch. `call` is as in ['Headers', 'append'].

const { domException } = require('engine/web-interface');
const { coded, invalidArgType } = require('internal/errors');
const quirks = require('internal/quirks/libraries');
const fetchQuirks = require('internal/quirks/fetch');

function invalidUrl(input, base) {
  const error = coded(TypeError, 'ERR_INVALID_URL', quirks.urlWordingIsTerse ? `Invalid URL: ${input}` : 'Invalid URL');
  error.input = input;
  if (base !== undefined && quirks.invalidUrlNamesBase) error.base = base;
  return error;
}

const NETWORK_FAULTS = {
  scheme: 'unknown scheme',
  file: 'not implemented... yet...',
  data: 'failed to fetch the data URL',
  blob: 'invalid method',
};

const headersMethod = ([Class, method]) => `Headers.${Class === 'Headers' && method ? method : 'append'}`;

module.exports = {
  invalidUrl,
  invalidHref: invalidUrl,
  invalidPair: () => coded(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple'),
  notLatin1: () => domException('Invalid character', 'InvalidCharacterError'),
  notBase64(fault) {
    const message = fault === 'length' ? 'The string to be decoded is not correctly encoded.' : 'Invalid character';
    return domException(message, 'InvalidCharacterError');
  },
  notBytes() {
    const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
    return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  },
  undecodable: (encoding) =>
    coded(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', `The encoded data was not valid for encoding ${encoding}`),
  notBlob: (value) => invalidArgType('obj', 'Blob', value),

  invalidHeaderName: (call, name) => new TypeError(`${headersMethod(call)}: "${name}" is an invalid header name.`),
  immutableHeaders: () => new TypeError('immutable'),
  invalidRequestUrl: (call, url) => new TypeError(`Failed to parse URL from ${url}`, { cause: invalidUrl(url) }),
  bodyOnGet: () => new TypeError('Request with GET/HEAD method cannot have body.'),
  statusOutOfRange: () => new RangeError('init["status"] must be in the range of 200 to 599, inclusive.'),
  bodyOnEmptyStatus: (status) => new TypeError(`Response constructor: Invalid response status code ${status}`),
  bodyUsed: () => new TypeError(fetchQuirks.bodyUsedMessage),
  unusableStream: () => new TypeError('Response body object should not be disturbed or locked'),
  missingDuplex: () => new TypeError('RequestInit: duplex option is required when sending a body.'),
  cloneOfUsedBody: (Class) =>
    new TypeError(Class === 'Request' ? 'unusable' : 'Response.clone: Body has already been consumed.'),
  readAfterAbort: (reason) =>
    fetchQuirks.bodyForgetsAbortReason ? domException('The operation was aborted.', 'AbortError') : reason,
  networkError: (fault, cause = new Error(NETWORK_FAULTS[fault])) => new TypeError('fetch failed', { cause }),
};
