'use strict';
// Seeded randomness. https://w3c.github.io/webcrypto/#crypto-interface

const { kindOf } = require('engine/inspect');
const { random, refuse } = require('engine/runtime');
const { singletonInterface } = require('window/singleton');

const MOST_BYTES = 65536;

const below = (limit) => Math.floor(random() * limit);

const Crypto = singletonInterface('Crypto', 'crypto', {
  getRandomValues(array) {
    if (!/^(Big)?(Int|Uint)\d+(Clamped)?Array$/.test(kindOf(array)) || array.byteLength > MOST_BYTES) {
      refuse('crypto.getRandomValues of anything but a typed array of integers up to 64 KiB');
    }
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = below(256);
    return array;
  },
  randomUUID: () =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (digit) =>
      (digit === 'x' ? below(16) : 8 + below(4)).toString(16),
    ),
});

module.exports = { Crypto, crypto: Object.create(Crypto.prototype) };
