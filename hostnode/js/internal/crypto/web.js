'use strict';
// The global crypto: https://w3c.github.io/webcrypto/#crypto-interface

const native = require('native/crypto');
const { kindOf } = require('engine/inspect');
const { refuse } = require('engine/runtime');
const { defineInterface, domException } = require('engine/web-interface');
const { bytesOf } = require('internal/buffer/encodings');
const { randomUUID } = require('internal/crypto/random');

const MOST_BYTES = 65536;

function getRandomValues(array) {
  if (!/^(Big)?(Int|Uint)\d+(Clamped)?Array$/.test(kindOf(array))) {
    throw domException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > MOST_BYTES)
    throw domException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  native.fillRandomly(bytesOf(array));
  return array;
}

class Crypto {
  constructor() {
    throw require('internal/errors').illegalConstructor();
  }

  get subtle() {
    return refuse('crypto.subtle');
  }

  getRandomValues(array) {
    if (arguments.length === 0) refuse('crypto.getRandomValues without an argument');
    return getRandomValues(array);
  }

  randomUUID() {
    return randomUUID();
  }
}
defineInterface(Crypto);

module.exports = { Crypto, crypto: Object.create(Crypto.prototype), getRandomValues };
