'use strict';
// Seeded randomness. https://w3c.github.io/webcrypto/#crypto-interface

const { kindOf } = require('engine/inspect');
const { randomByte } = require('engine/made-up');
const { refuse } = require('engine/runtime');
const { randomUUID } = require('engine/uuid');
const { singletonInterface } = require('window/singleton');

const MOST_BYTES = 65536;

const Crypto = singletonInterface('Crypto', 'crypto', {
  getRandomValues(array) {
    if (!/^(Big)?(Int|Uint)\d+(Clamped)?Array$/.test(kindOf(array)) || array.byteLength > MOST_BYTES) {
      refuse('crypto.getRandomValues of anything but a typed array of integers up to 64 KiB');
    }
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = randomByte();
    return array;
  },
  randomUUID: () => randomUUID(),
});

module.exports = { Crypto, crypto: Object.create(Crypto.prototype) };
