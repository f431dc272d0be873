'use strict';

const { Hash, Hmac, createHash, createHmac, hash, timingSafeEqual } = require('internal/crypto/hash');

module.exports = {
  Hash,
  Hmac,
  createHash,
  createHmac,
  hash,
  timingSafeEqual,
  ...require('internal/crypto/derive'),
  ...require('internal/crypto/random'),
  get getRandomValues() {
    return require('internal/crypto/web').getRandomValues;
  },
  get webcrypto() {
    return require('internal/crypto/web').crypto;
  },
};
