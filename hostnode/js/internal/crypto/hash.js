'use strict';
// Hash and Hmac. In Node they are streams too, which is not modelled.

const native = require('native/crypto');
const { refuse } = require('engine/runtime');
const quirks = require('internal/quirks/io');
const { bytesOf, decode, lookUpEncoding } = require('internal/buffer/encodings');
const { digestNamed, lookUpDigest } = require('internal/crypto/digests');
const { BINARY_TYPES, charge, isBinary, toBytes } = require('internal/crypto/work');
const { validateString } = require('internal/validate');

const errors = () => require('internal/errors');

const STREAM_METHODS = 'write end read pipe on once addListener emit setEncoding destroy cork uncork pause resume';
const DATA_TYPES = [...(quirks.cryptoTakesArrayBuffers ? ['Buffer'] : []), 'TypedArray', 'DataView'];
const CALL_MS = 0.001;

// By object: { digest, state }. The state goes once the digest has been taken.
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
  const { digest, state } = unfinished(this);
  const bytes = toBytes(data, 'data', { encoding, types: DATA_TYPES });
  charge(CALL_MS + (bytes.length / 1e6) * digest.megabyteMs);
  native.update(state, bytes);
  return this;
}

function finish(object, encoding) {
  const found = unfinished(object);
  const result = native.digest(found.state);
  found.state = undefined;
  return present(result, encoding);
}

class Hash {
  constructor(algorithm, options) {
    validateString(algorithm, 'algorithm');
    const digest = lookUpDigest(algorithm);
    if (!digest) throw new Error('Digest method not supported');
    if (options?.outputLength !== undefined) refuse('the outputLength option of crypto.createHash');
    progress.set(this, { digest, state: native.createHash(digest.name) });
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
    progress.set(this, { digest, state: native.createHmac(digest.name, bytes) });
  }

  digest(encoding) {
    return progress.get(this).state === undefined ? present(new ArrayBuffer(0), encoding) : finish(this, encoding);
  }
}

for (const { name, prototype } of [Hash, Hmac]) {
  const define = (key, value) => Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
  define('update', update);
  define(Symbol.for('nodejs.util.inspect.custom'), () => refuse(`the printed form of a crypto.${name}`));
  for (const method of STREAM_METHODS.split(' ')) define(method, () => refuse(`crypto.${name} as a stream`));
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
