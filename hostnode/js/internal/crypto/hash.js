'use strict';
// Hash and Hmac.

const native = require('native/crypto');
const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/io');
const { bytesOf, decode, lookUpEncoding } = require('internal/buffer/encodings');
const { digestNamed, lookUpDigest } = require('internal/crypto/digests');
const addStreamMembers = require('internal/crypto/hash-stream');
const { BINARY_TYPES, charge, isBinary, toBytes } = require('internal/crypto/work');
const { validateString } = require('internal/validate');

const errors = () => require('internal/errors');

const DATA_TYPES = [...(quirks.cryptoTakesArrayBuffers ? ['Buffer'] : []), 'TypedArray', 'DataView'];
const CALL_MS = 0.001;

// By object: { digest, state, options, result }. The state goes once digest() has been called.
const progress = new WeakMap();

function unfinished(object) {
  const found = progress.get(object);
  if (found.state === undefined) throw errors().coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return found;
}

function present(result, encoding) {
  const name = lookUpEncoding(encoding);
  return name ? decode(new Uint8Array(result), name) : require('buffer').Buffer.from(result);
}

function update(data, encoding) {
  const { digest, state, result } = unfinished(this);
  if (result) refuse('updating a hash whose stream has ended');
  const bytes = toBytes(data, 'data', { encoding, types: DATA_TYPES });
  charge(CALL_MS + (bytes.length / 1e6) * digest.megabyteMs);
  native.update(state, bytes);
  return this;
}

function finish(object, encoding) {
  const found = unfinished(object);
  const result = found.result ?? native.digest(found.state);
  found.state = undefined;
  return present(result, encoding);
}

// A Hash can still give its digest after its stream has.
function finishStream(object) {
  const found = progress.get(object);
  if (found.state === undefined) refuse('the end of a hash as a stream after its digest');
  found.result = native.digest(found.state);
  return present(found.result.slice(0));
}

class Hash {
  constructor(algorithm, options) {
    validateString(algorithm, 'algorithm');
    const digest = lookUpDigest(algorithm);
    if (!digest) throw new Error('Digest method not supported');
    if (options?.outputLength !== undefined) refuse('the outputLength option of crypto.createHash');
    progress.set(this, { digest, options, state: native.createHash(digest.name) });
  }

  digest(encoding) {
    return finish(this, encoding);
  }

  copy() {
    const { digest, state } = unfinished(this);
    const copy = new Hash(digest.name);
    progress.get(copy).state = native.copy(state);
    return copy;
  }
}
if (!quirks.hashCanBeCopied) delete Hash.prototype.copy;

class Hmac {
  constructor(algorithm, key, options) {
    validateString(algorithm, 'hmac');
    const types = quirks.cryptoTakesArrayBuffers ? [...BINARY_TYPES, 'KeyObject', 'CryptoKey'] : DATA_TYPES;
    const bytes = toBytes(key, 'key', { encoding: options?.encoding, types });
    if (quirks.hmacDigestErrorIsPlain && !lookUpDigest(algorithm)) throw new Error('Unknown message digest');
    const digest = digestNamed(algorithm);
    progress.set(this, { digest, options, state: native.createHmac(digest.name, bytes) });
  }

  digest(encoding) {
    if (progress.get(this).result) refuse('the digest of an Hmac whose stream has ended');
    return progress.get(this).state === undefined ? present(new ArrayBuffer(0), encoding) : finish(this, encoding);
  }
}

for (const Class of [Hash, Hmac]) {
  const { name, prototype } = Class;
  const define = (key, value) => Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
  define('update', update);
  define(Symbol.for('nodejs.util.inspect.custom'), () => refuse(`the printed form of a crypto.${name}`));
  addStreamMembers(Class, (object) => progress.get(object).options, finishStream);
}

const createHash = (algorithm, options) => new Hash(algorithm, options);
const createHmac = (algorithm, key, options) => new Hmac(algorithm, key, options);

function hash(algorithm, input, options = 'hex') {
  validateString(algorithm, 'algorithm');
  if (!lookUpDigest(algorithm)) throw new Error(`Digest method ${algorithm} is not supported`);
  if (typeof options !== 'string') refuse('the options of crypto.hash');
  return new Hash(algorithm).update(input).digest(options);
}

function timingSafeEqual(...args) {
  const [first, second] = ['buf1', 'buf2'].map((name, i) => {
    if (isBinary(args[i])) return bytesOf(args[i]);
    if (!quirks.cryptoTakesArrayBuffers) throw errors().invalidArgType(name, BINARY_TYPES, args[i]);
    const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  });
  if (first.length !== second.length) {
    const message = `Input buffers must have the same ${quirks.cryptoTakesArrayBuffers ? 'byte ' : ''}length`;
    throw errors().coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
  }
  return first.every((byte, i) => byte === second[i]);
}

module.exports = { Hash, Hmac, createHash, createHmac, hash, timingSafeEqual };
