'use strict';
// How each browser words the errors of URLs, encodings, blobs and requests.
// `call` is as in ['Headers', 'append'], or ['Headers'] for the constructor.

const { domException } = require('engine/web-interface');
const profile = require('native/profile');
const { scopeName } = require('native/window');

const WORDINGS = {
  chromium: {
    prefix([Class, member, access]) {
      if (member === undefined) return `Failed to construct '${Class}'`;
      if (access === 'setter') return `Failed to set the '${member}' property on '${Class}'`;
      if (access === 'getter') return `Failed to read the '${member}' property from '${Class}'`;
      return `Failed to execute '${member}' on '${Class}'`;
    },
    url: (text, isBase) => (isBase ? 'Invalid base URL' : 'Invalid URL'),
    requestUrl: (text) => `Failed to parse URL from ${text}`,
    pair: () => "Failed to construct 'URLSearchParams': Sequence initializer must only contain pair elements",
    notLatin1: `Failed to execute 'btoa' on '${scopeName}': The string to be encoded contains characters outside of the Latin1 range.`,
    notBase64: `Failed to execute 'atob' on '${scopeName}': The string to be decoded is not correctly encoded.`,
    notBytes: "parameter 1 is not of type 'ArrayBuffer'.",
    undecodable: 'The encoded data was not valid.',
    notBlob: 'Overload resolution failed.',
    headerName: () => 'Invalid name',
    immutable: 'Headers are immutable',
    bodyOnGet: 'Request with GET/HEAD method cannot have body.',
    status: (status) => `The status provided (${status}) is outside the range [200, 599].`,
    bodyOnEmptyStatus: 'Response with null body status cannot have body',
    bodyUsed: 'body stream already read',
    bodyLocked: 'body stream is locked',
    unusableStream: 'Response body object should not be disturbed or locked',
    chunkNotBytes: 'Failed to fetch',
    streamFailed: () => new TypeError('Failed to fetch'),
    cloneOfUsedBody: (Class) => `${Class} body is already used`,
    network: 'Failed to fetch',
    synchronousNetwork: (url) => `Failed to execute 'send' on 'XMLHttpRequest': Failed to load '${url}'.`,
    notOpened: () => "The object's state must be OPENED.",
    notText: (type) => `The value is only accessible if the object's 'responseType' is '' or 'text' (was '${type}').`,
    busyReader: (method) => `Failed to execute '${method}' on 'FileReader': The object is already busy reading Blobs.`,
    undispatchable: (isUninitialized) =>
      within(
        ['EventTarget', 'dispatchEvent'],
        isUninitialized ? 'The event provided is uninitialized.' : 'The event is already being dispatched.',
      ),
    readerAborted: 'An ongoing operation was aborted, typically with a call to abort().',
  },
  firefox: {
    prefix([Class, member, access]) {
      if (member === undefined) return `${Class} constructor`;
      return access === undefined ? `${Class}.${member}` : `${Class}.${member} ${access}`;
    },
    url: (text) => `${text} is not a valid URL.`,
    requestUrl: (text) => `${text} is not a valid URL.`,
    pair: (length) => `Expected 2 items in pair but got ${length}`,
    notLatin1: 'String contains an invalid character',
    notBase64: 'String contains an invalid character',
    notBytes: 'Argument 1 could not be converted to any of: ArrayBufferView, ArrayBuffer.',
    undecodable: 'Decoding failed.',
    notBlob: 'Argument 1 could not be converted to any of: Blob, MediaSource.',
    headerName: (name) => `${name} is an invalid header name.`,
    immutable: 'Headers are immutable and cannot be modified.',
    bodyOnGet: 'HEAD or GET Request cannot have a body.',
    status: () => 'Invalid response status code.',
    bodyOnEmptyStatus: 'Response body is given with a null body status.',
    bodyUsed: 'Body has already been consumed.',
    bodyLocked: 'Cannot get a new reader for a readable stream already locked by another reader.',
    unusableStream: 'Body has already been consumed.',
    chunkNotBytes: "Can't convert value to Uint8Array while consuming Body",
    streamFailed: () => domException('The operation was aborted. ', 'AbortError'),
    cloneOfUsedBody: () => 'Body has already been consumed.',
    network: 'NetworkError when attempting to fetch resource.',
    synchronousNetwork: () => 'A network error occurred.',
    notOpened: (isSending) => `XMLHttpRequest ${isSending ? 'must not be sending' : 'state must be OPENED'}.`,
    notText: () => "responseText is only available if responseType is '' or 'text'.",
    busyReader: () => 'An attempt was made to use an object that is not, or is no longer, usable',
    undispatchable: () => 'An attempt was made to use an object that is not, or is no longer, usable',
    readerAborted: 'The operation was aborted. ',
  },
};

const words = WORDINGS[profile.name];
// The shared libraries take every global for the window's.
const within = ([Class, ...rest], text) =>
  `${words.prefix([Class === 'Window' ? scopeName : Class, ...rest])}: ${text}`;
const typeError = (call, text) => new TypeError(within(call, text));
const invalidState = (call, text) => domException(within(call, text), 'InvalidStateError');

module.exports = {
  within,
  undispatchable: (isUninitialized) => domException(words.undispatchable(isUninitialized), 'InvalidStateError'),
  invalidUrl: (input, base, baseIsAtFault) =>
    typeError(['URL'], words.url(baseIsAtFault ? base : input, baseIsAtFault)),
  invalidHref: (input) => typeError(['URL', 'href', 'setter'], words.url(input)),
  invalidPair: (length) => typeError(['URLSearchParams'], words.pair(length)),
  notLatin1: () => domException(words.notLatin1, 'InvalidCharacterError'),
  notBase64: () => domException(words.notBase64, 'InvalidCharacterError'),
  notBytes: () => typeError(['TextDecoder', 'decode'], words.notBytes),
  undecodable: () => typeError(['TextDecoder', 'decode'], words.undecodable),
  notBlob: () => typeError(['URL', 'createObjectURL'], words.notBlob),

  invalidHeaderName: (call, name) => typeError(call, words.headerName(name)),
  immutableHeaders: (call) => typeError(call, words.immutable),
  invalidRequestUrl: (call, url) => typeError(call, words.requestUrl(url)),
  bodyOnGet: (call) => typeError(call, words.bodyOnGet),
  statusOutOfRange: (status) => new RangeError(within(['Response'], words.status(status))),
  bodyOnEmptyStatus: () => typeError(['Response'], words.bodyOnEmptyStatus),
  bodyUsed: (call, isOnlyLocked) => typeError(call, isOnlyLocked ? words.bodyLocked : words.bodyUsed),
  unusableStream: (call) => typeError(call, words.unusableStream),
  missingDuplex: (call) => typeError(call, 'The `duplex` member must be specified for a request with a streaming body'),
  chunkNotBytes: () => new TypeError(words.chunkNotBytes),
  streamFailed: words.streamFailed,
  cloneOfUsedBody: (Class) => typeError([Class, 'clone'], words.cloneOfUsedBody(Class)),
  readAfterAbort: (reason) => reason,
  networkError: () => new TypeError(words.network),

  synchronousNetworkError: (url) => domException(words.synchronousNetwork(url), 'NetworkError'),
  notOpened: (method, isSending) => invalidState(['XMLHttpRequest', method], words.notOpened(isSending)),
  notText: (type) => invalidState(['XMLHttpRequest', 'responseText', 'getter'], words.notText(type)),
  busyReader: (method) => domException(words.busyReader(method), 'InvalidStateError'),
  readerAborted: () => domException(words.readerAborted, 'AbortError'),
};
