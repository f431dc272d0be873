'use strict';
// The digests that are modelled, and what they typically cost in Node.

const quirks = require('internal/quirks/io');

// A round is one iteration of PBKDF2 for one block of the key.
const MD5 = { roundMs: 0.00035, megabyteMs: 1.6 };
const SHA1 = { roundMs: 0.00024, megabyteMs: 0.64 };
const SHA256 = { roundMs: 0.00026, megabyteMs: 0.75 };
const SHA512 = { roundMs: 0.0008, megabyteMs: 2 };
const SHA3 = { roundMs: 0.0013, megabyteMs: 4 };

const DIGESTS = {
  __proto__: null,
  md5: [16, MD5],
  sha1: [20, SHA1],
  sha224: [28, SHA256],
  sha256: [32, SHA256],
  sha384: [48, SHA512],
  sha512: [64, SHA512],
  'sha512-224': [28, SHA512],
  'sha512-256': [32, SHA512],
  'sha3-224': [28, SHA3],
  'sha3-256': [32, SHA3],
  'sha3-384': [48, SHA3],
  'sha3-512': [64, SHA3],
};

// Names that some release of OpenSSL may know.
const MAY_BE_REAL = /ripemd|rmd|blake|sm3|shake|keccak|md[24]|mdc2|md5-|ssl3|rsa|whirlpool|null|sha-?\d+[-/]\d|^\d\./;

// Returns { name, size, roundMs, megabyteMs }, or undefined for a name that Node does not know.
function lookUpDigest(given) {
  let name = given.toLowerCase().replace(/^rsa-|withrsaencryption$/, '');
  if (quirks.digestNamesTakeHyphen) name = name.replace(/^sha-(?=\d)|^sha2-(?=\d{3})/, 'sha');
  if (name in DIGESTS) {
    const [size, costs] = DIGESTS[name];
    return { name, size, ...costs };
  }
  if (MAY_BE_REAL.test(name)) require('engine/runtime').refuse(`the digest ${given}`);
  return undefined;
}

function digestNamed(name) {
  const digest = lookUpDigest(name);
  if (digest) return digest;
  throw require('internal/errors').coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
}

module.exports = { digestNamed, lookUpDigest };
